package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const hundredWords = `A bright study with an oak desk under the window and a swivel chair in front of it. On the desk
stand a brass lamp, an open laptop and a mug, with a stack of three books to the left of the laptop. A tall bookcase
leans against the back wall, holding a globe and several jars. Two armchairs flank a round side table in the corner, each
with a red cushion. A painting of a harbour hangs above the fireplace, a grey cat sleeps on the rug in the middle of the room,
and a guitar rests by the door.`

// BenchmarkParseProcess times the whole program, from its start to its exit.
func BenchmarkParseProcess(b *testing.B) {
	program := filepath.Join(b.TempDir(), "setpiece.exe")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	var times []time.Duration
	var cpu time.Duration
	for b.Loop() {
		cmd, start := exec.Command(program, "parse", "--offline", hundredWords), time.Now()
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		times, cpu = append(times, time.Since(start)), cpu+cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	}
	slices.Sort(times)
	b.ReportMetric(times[0].Seconds()*1000, "fastest-ms")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(cpu.Seconds()*1000/float64(len(times)), "cpu-ms")
}
