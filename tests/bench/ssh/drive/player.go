package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	columns, rows         = 120, 40
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	cursorQuery           = "\x1b[6n"
	updateGap             = 10 * time.Millisecond // output that comes closer together is one update
)

// Totals over all players.
var received, updates, playing int64

// One SSH session, with a terminal that answers cursor queries.
type player struct {
	typing   sync.Mutex
	keyboard io.Writer
	changed  chan bool // has a value once output has arrived
	ended    chan bool // closed with the session

	looking sync.Mutex
	screen  *screen // nil while nobody looks, which keeps the driver cheap
}

// Keys to press, and a pattern that the screen then comes to match.
type step struct{ keys, pattern string }

// A Deathmatch of six medium tanks, in which the player drives and bots have every other seat.
var startTankMatch = []step{
	{"", "Rules"},
	{down + right, "deathmatch"},
	{down + right, "Crews"},
	{"\t ", "Choose your crew's vehicle"},
	{"2", "press B for bots"},
	{"b1", "No enemy yet"},
	{"b4", "Press S to start"},
	{"s", "Heading"},
}

func answerNothing(_, _ string, asked []string, _ []bool) ([]string, error) {
	return make([]string, len(asked)), nil
}

func connect(name, command string, looks bool) (*player, error) {
	client, err := ssh.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", *port), &ssh.ClientConfig{
		// OpenSSH's first choice.
		Config:          ssh.Config{Ciphers: []string{"chacha20-poly1305@openssh.com"}},
		User:            name,
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		Auth:            []ssh.AuthMethod{ssh.KeyboardInteractive(answerNothing)},
	})
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}

	p := &player{changed: make(chan bool, 1), ended: make(chan bool)}
	if looks {
		p.screen = newScreen()
	}
	p.keyboard, _ = session.StdinPipe()
	output, _ := session.StdoutPipe()
	session.SendRequest("env", false, ssh.Marshal(struct{ Name, Value string }{"LANG", "C.UTF-8"}))
	if err = session.RequestPty("xterm-256color", rows, columns, nil); err != nil {
		return nil, err
	}

	if command == "" {
		err = session.Shell()
	} else {
		err = session.Start(command)
	}
	go p.read(output)
	return p, err
}

func (p *player) press(keys string) {
	p.typing.Lock()
	defer p.typing.Unlock()
	p.keyboard.Write([]byte(keys))
}

func (p *player) read(output io.Reader) {
	defer close(p.ended)
	// A query may be split between two reads, so the end of each stays in front of the next.
	const kept = len(cursorQuery) - 1
	buffer, last := make([]byte, kept+32768), time.Now()
	for {
		size, err := output.Read(buffer[kept:])
		if err != nil {
			return
		}

		atomic.AddInt64(&received, int64(size))
		if time.Since(last) > updateGap {
			atomic.AddInt64(&updates, 1)
			last = time.Now()
		}
		p.show(buffer[kept : kept+size])
		for n := bytes.Count(buffer[:kept+size], []byte(cursorQuery)); n > 0; n-- {
			p.press("\x1b[1;2R")
		}
		copy(buffer, buffer[size:size+kept])
	}
}

func (p *player) show(output []byte) {
	p.looking.Lock()
	defer p.looking.Unlock()
	if p.screen != nil {
		p.screen.write(output)
		select {
		case p.changed <- true:
		default:
		}
	}
}

func (p *player) text() string {
	p.looking.Lock()
	defer p.looking.Unlock()
	return p.screen.text()
}

func (p *player) stopLooking() {
	p.looking.Lock()
	defer p.looking.Unlock()
	p.screen.free()
	p.screen = nil
}

// Tells whether the screen's text came to satisfy `wanted` in time.
func (p *player) await(limit time.Duration, wanted func(string) bool) bool {
	late := time.After(limit)
	for !wanted(p.text()) {
		select {
		case <-p.changed:
		case <-p.ended:
			return false
		case <-late:
			return false
		}
	}
	return true
}

func (p *player) follow(steps []step) error {
	for _, step := range steps {
		if step.keys != "" {
			p.press(step.keys)
		}
		if !p.await(joinLimit, regexp.MustCompile(step.pattern).MatchString) {
			return fmt.Errorf("the screen never showed %q:\n%s", step.pattern, p.text())
		}
	}
	return nil
}

func pause(leastMs, mostMs int) {
	time.Sleep(time.Duration(leastMs+rand.Intn(mostMs-leastMs)) * time.Millisecond)
}

// Steers and fires until the session ends.
func (p *player) play() {
	keys := []string{up, up, left, right, right, "1", " "}
	for {
		pause(200, 467)
		select {
		case <-p.ended:
			atomic.AddInt64(&playing, -1)
			return
		default:
			p.press(keys[rand.Intn(len(keys))])
		}
	}
}
