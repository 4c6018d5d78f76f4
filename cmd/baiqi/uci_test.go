package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baiqi-engine/baiqi/movegen"
)

// stall is how long an answer may take before the engine counts as hung.
const stall = 20 * time.Second

// engine is a process that is spoken to as a strict GUI would.
type engine struct {
	t     *testing.T
	cmd   *exec.Cmd
	stdin io.Writer
	lines *bufio.Scanner
	sent  []string // since the last position
	heard []string // before the last line that was awaited
}

func startEngine(t *testing.T) *engine {
	e := &engine{t: t, cmd: command(t)}
	e.stdin, e.lines, e.cmd.Stderr = must(e.cmd.StdinPipe()), bufio.NewScanner(must(e.cmd.StdoutPipe())), os.Stderr
	if err := e.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.cmd.Wait() }) // the test's context has killed it
	e.send("uci", "setoption name Ranks value 1")
	e.await("uciok", nil)
	return e
}

func (e *engine) send(lines ...string) {
	if strings.HasPrefix(lines[0], "position") {
		e.sent = nil
	}
	e.sent = append(e.sent, lines...)
	if _, err := io.WriteString(e.stdin, strings.Join(lines, "\n")+"\n"); err != nil {
		e.fail("%v", err)
	}
}

func (e *engine) fail(format string, args ...any) {
	e.t.Fatalf("%s, after:\n%s", fmt.Sprintf(format, args...), strings.Join(e.sent, "\n"))
}

// await returns the words of the line that begins with one. Every variation before it must be legal in a position.
func (e *engine) await(first string, p *movegen.Position) []string {
	defer time.AfterFunc(stall, func() { _ = e.cmd.Process.Kill() }).Stop()
	for e.heard = nil; e.lines.Scan(); e.heard = append(e.heard, e.lines.Text()) {
		words := strings.Fields(e.lines.Text())
		switch pv := slices.Index(words, "pv"); {
		case len(words) == 0 || strings.HasPrefix(e.lines.Text(), "info string error"):
			e.fail("the line %q", e.lines.Text())
		case words[0] == first:
			return words[1:]
		case words[0] == "bestmove":
			e.fail("a bestmove instead of %s", first)
		case pv >= 0:
			e.checkLine(p, words[pv+1:])
		}
	}
	e.fail("it crashed or stalled before %s", first)
	return nil
}

func (e *engine) checkLine(p *movegen.Position, turns []string) {
	if len(turns) == 0 {
		return
	}
	// A player's own turn does not name the piece that it reveals.
	if p.Variant().Traits().Hidden {
		if !slices.ContainsFunc(p.Moves(), func(m movegen.Move) bool { return p.BlindText(m) == turns[0] }) {
			e.fail("%s is not legal", turns[0])
		}
		return
	}
	m, err := p.Parse(turns[0])
	if err != nil {
		e.fail("in a variation, %v", err)
	}
	p.Make(m)
	e.checkLine(p, turns[1:])
	p.Unmake()
}

// residentMiB is zero on a system without /proc.
func (e *engine) residentMiB() (size int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", e.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	_, _ = fmt.Sscan(rest, &size)
	return size >> 10
}
