package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	ticksPerSecond = 100 // of the times in /proc/PID/stat
	cpuClockSched  = 2   // the kind of clock that clock_getcpuclockid gives
)

// These processes and all that they started.
func family(pids []string) (all []string) {
	for _, pid := range pids {
		all = append(all, pid)
		lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			all = append(all, family(strings.Fields(string(children)))...)
		}
	}
	return all
}

// The fields of a file in /proc/PID that follow `mark`, or none if the process has gone.
func fieldsAfter(pid, file, mark string) []string {
	text, _ := os.ReadFile("/proc/" + pid + "/" + file)
	_, after, _ := strings.Cut(string(text), mark)
	return strings.Fields(after)
}

func number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	must(err)
	return value
}

// The family's CPU time, with that of the threads and children that have ended.
func cpuOf(pids []string) (seconds float64) {
	for _, pid := range family(pids) {
		var spent unix.Timespec
		if unix.ClockGettime(^int32(number(pid))<<3|cpuClockSched, &spent) == nil {
			seconds += float64(spent.Nano()) / 1e9
		}
		if stat := fieldsAfter(pid, "stat", ") "); len(stat) > 0 {
			childrenUser, childrenSystem := number(stat[13]), number(stat[14])
			seconds += (childrenUser + childrenSystem) / ticksPerSecond
		}
	}
	return seconds
}

// The family's proportional set size.
func memoryOf(pids []string) (kib float64) {
	for _, pid := range family(pids) {
		if sizes := fieldsAfter(pid, "smaps_rollup", "Pss:"); len(sizes) > 0 {
			kib += number(sizes[0])
		}
	}
	return kib
}
