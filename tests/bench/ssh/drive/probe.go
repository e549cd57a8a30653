package main

import (
	"fmt"
	"regexp"
	"sort"
	"strings"
	"sync"
	"time"
)

// A key that shows no effect counts as having taken this long.
const keyLimit = 2 * time.Second

// A key to time, and the part of the screen that nothing but that key changes.
type keyKind struct {
	name            string
	command         func(player string) string
	start           []step
	keys            []string // pressed in turn
	effect          func(screen string) string
	leastMs, mostMs int // the pause before each key
}

var heading = regexp.MustCompile(`Heading \d{3}`)

var keyKinds = []keyKind{
	// Enter opens and closes the chat line, in quick play among the others.
	{
		name:    "chat",
		command: func(string) string { return "quick" },
		start:   []step{{"", `Round \d`}},
		keys:    []string{"\r"},
		effect:  func(screen string) string { return fmt.Sprint(strings.Contains(screen, "Say:")) },
		leastMs: 100, mostMs: 300,
	},
	// An arrow turns the hull, which takes a tick of the game. The probe is alone in its room so
	// that nothing sinks it, and each turn is over before the next.
	{
		name:    "turn",
		command: func(player string) string { return "room " + player },
		start:   []step{{"", "Rules"}, {"s", "Heading"}},
		keys:    []string{left, right},
		effect:  heading.FindString,
		leastMs: 400, mostMs: 600,
	},
}

type probe struct {
	*player
	kind *keyKind
}

func startProbes(each int) (started []probe) {
	for k := range keyKinds {
		kind := &keyKinds[k]
		for i := 0; i < each; i++ {
			name := fmt.Sprint(kind.name, i)
			p, err := connect(name, kind.command(name), true)
			must(err)
			must(p.follow(kind.start))
			started = append(started, probe{p, kind})
		}
	}
	return started
}

func (p probe) timeKey(key string) time.Duration {
	before := p.kind.effect(p.text())
	began := time.Now()
	p.press(key)
	if !p.await(keyLimit, func(screen string) bool { return p.kind.effect(screen) != before }) {
		return keyLimit
	}
	return time.Since(began)
}

// Takes `window` even without probes.
func timeKeys(probes []probe, window time.Duration, result figures) {
	var lock sync.Mutex
	var finished sync.WaitGroup
	samples, until := map[string][]float64{}, time.Now().Add(window)
	for _, p := range probes {
		finished.Add(1)
		go func(p probe) {
			defer finished.Done()
			for i := 0; time.Now().Before(until); i++ {
				pause(p.kind.leastMs, p.kind.mostMs)
				took := p.timeKey(p.kind.keys[i%len(p.kind.keys)])
				lock.Lock()
				samples[p.kind.name] = append(samples[p.kind.name], milliseconds(took))
				lock.Unlock()
			}
		}(p)
	}
	time.Sleep(window)
	finished.Wait()

	for name, taken := range samples {
		result[name+"_keys"] = float64(len(taken))
		result[name+"_p50_ms"] = percentile(taken, 50)
		result[name+"_p99_ms"] = percentile(taken, 99)
	}
}

func milliseconds(duration time.Duration) float64 {
	return duration.Seconds() * 1000
}

func percentile(samples []float64, percent int) float64 {
	sort.Float64s(samples)
	return samples[len(samples)*percent/100]
}
