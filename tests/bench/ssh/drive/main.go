// Plays any SSH game on loopback with many 120 x 40 sessions, three keys a second each, and prints
// what the server's processes cost, as one line of JSON.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	loginsAtOnce = 8
	joinLimit    = 60 * time.Second // whoever is not in by then counts as lost
)

var (
	port     = flag.Int("port", 0, "the server's port on loopback")
	players  = flag.Int("players", 120, "how many play")
	seconds  = flag.Int("seconds", 10, "how long to measure")
	settle   = flag.Int("settle", 12, "seconds to allow for lobbies and countdowns")
	command  = flag.String("command", "", "what each player asks for, instead of a shell")
	greeting = flag.String("greeting", "", "a player is in once the screen matches this pattern")
	land     = flag.Bool("land", false, "each player starts a tank match against bots")
	probes   = flag.Int("probes", 0, "how many more players time each kind of key")
	logins   = flag.Bool("logins", false, "only time the players' logins, one after another")
)

type figures map[string]float64

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Logs in, and returns once the player is in the game. Nobody looks at the screen after that.
func enter(name string, loggedIn func()) error {
	asked := *command
	if *land {
		asked = "room " + name
	}
	p, err := connect(name, asked, *land || *greeting != "")
	loggedIn()
	if err != nil {
		return err
	}

	if *land {
		err = p.follow(startTankMatch)
	} else if *greeting != "" {
		err = p.follow([]step{{"", *greeting}})
	}
	if err != nil {
		return err
	}
	p.stopLooking()
	atomic.AddInt64(&playing, 1)
	go p.play()
	return nil
}

// Brings everyone in. Whoever is refused or late is left out of `playing`.
func gather() {
	var entered sync.WaitGroup
	entered.Add(*players)
	places, closed := make(chan bool, loginsAtOnce), time.Now().Add(joinLimit)
	go func() {
		for i := 0; i < *players && time.Now().Before(closed); i++ {
			places <- true
			go func(name string) {
				defer entered.Done()
				if err := enter(name, func() { <-places }); err != nil {
					log.Printf("%s: %v", name, err)
				}
			}(fmt.Sprintf("p%d", i))
		}
	}()

	done := make(chan bool)
	go func() {
		entered.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(joinLimit):
	}
}

func measurePlay(pids []string) figures {
	empty := memoryOf(pids)
	began := time.Now()
	gather()
	result := figures{"players": float64(*players), "join_s": time.Since(began).Seconds()}
	timers := startProbes(*probes)
	time.Sleep(time.Duration(*settle) * time.Second)

	before, firstBefore := cpuOf(pids), cpuOf(pids[:1])
	began = time.Now()
	atomic.StoreInt64(&received, 0)
	atomic.StoreInt64(&updates, 0)
	timeKeys(timers, time.Duration(*seconds)*time.Second, result)
	size, count := float64(atomic.LoadInt64(&received)), float64(atomic.LoadInt64(&updates))
	after, firstAfter := cpuOf(pids), cpuOf(pids[:1])
	stayed := atomic.LoadInt64(&playing)
	present := float64(stayed) + float64(len(timers))
	playerSeconds := time.Since(began).Seconds() * present
	if stayed == 0 {
		log.Fatal("nobody is playing")
	}

	result["lost"] = float64(int64(*players) - stayed)
	result["core_percent_each"] = 100 * (after - before) / playerSeconds
	result["first_core_percent_each"] = 100 * (firstAfter - firstBefore) / playerSeconds
	result["kib_each"] = (memoryOf(pids) - empty) / present
	result["bytes_per_s_each"] = size / playerSeconds
	result["updates_per_s_each"] = count / playerSeconds
	return result
}

func measureLogins() figures {
	var samples []float64
	for i := 0; i < *players; i++ {
		began := time.Now()
		must(enter(fmt.Sprintf("p%d", i), func() {}))
		samples = append(samples, milliseconds(time.Since(began)))
	}
	return figures{"first_login_ms": samples[0], "later_login_ms": percentile(samples[1:], 50)}
}

func main() {
	flag.Parse()
	if *port == 0 || flag.NArg() == 0 || *players < 2 {
		log.Fatal("usage: drive -port PORT [OPTION]... PID..., with two players or more")
	}

	if *logins {
		must(json.NewEncoder(os.Stdout).Encode(measureLogins()))
	} else {
		must(json.NewEncoder(os.Stdout).Encode(measurePlay(flag.Args())))
	}
}
