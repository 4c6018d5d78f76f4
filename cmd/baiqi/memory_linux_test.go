package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheEngineMakesDoWithTheMemoryThatThereIs(t *testing.T) {
	cmd := command(t)
	cmd.Args = []string{"sh", "-c", `ulimit -v 2048000 && exec "$0"`, cmd.Path}
	cmd.Path = must(exec.LookPath("sh"))
	// Each thread that the runtime starts takes address space too.
	cmd.Env = append(cmd.Env, "GOMAXPROCS=16")
	cmd.Stdin = strings.NewReader("setoption name Threads value 256\nsetoption name Hash value 4096\ngo depth 2\ngo depth 3\n")
	output, err := cmd.CombinedOutput()
	for text, count := range map[string]int{"error": 1, "Hash is now 16": 1, "Threads is now ": 1, "\nbestmove ": 2} {
		if err != nil || strings.Count(string(output), text) != count {
			t.Fatalf("want %q %d times, got %v and:\n%.2000s", text, count, err, output)
		}
	}
}
