package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// process is a UCI engine under measurement.
type process struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Scanner
	startup time.Duration // until uciok
}

// launch starts an engine and sets it to xiangqi. Cancelling the context kills it.
func launch(ctx context.Context, path string) (*process, error) {
	p := &process{command: exec.CommandContext(ctx, path)}
	in, err1 := p.command.StdinPipe()
	out, err2 := p.command.StdoutPipe()
	began := time.Now()
	if err := errors.Join(err1, err2, p.command.Start()); err != nil {
		return nil, err
	}
	p.in, p.out = in, bufio.NewScanner(out)
	_, err := p.ask("uci", "uciok")
	if p.startup = time.Since(began); err == nil {
		_, err = p.ask(fmt.Sprintf("setoption name UCI_Variant value xiangqi\nsetoption name Hash value %d\nisready", peerHash), "readyok")
	}
	if err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *process) close() error { return errors.Join(p.in.Close(), p.command.Wait()) }

// ask sends commands, and returns the lines of the reply up to the one that begins with last.
func (p *process) ask(commands, last string) ([]string, error) {
	if _, err := fmt.Fprintln(p.in, commands); err != nil {
		return nil, err
	}
	var lines []string
	for p.out.Scan() {
		if lines = append(lines, p.out.Text()); strings.HasPrefix(p.out.Text(), last) {
			return lines, nil
		}
	}
	return nil, fmt.Errorf("%s ended without saying %s", p.command.Path, last)
}

// timed asks for work, and reads its size from the last line that has a number after a word.
func (p *process) timed(setup, work, last, word string) (Result, error) {
	if _, err := p.ask(setup+"\nisready", "readyok"); err != nil {
		return Result{}, err
	}
	began := time.Now()
	lines, err := p.ask(work, last)
	if err != nil {
		return Result{}, err
	}
	result := Result{Elapsed: time.Since(began)}
	for _, line := range slices.Backward(lines) {
		fields := strings.Fields(line)
		if i := slices.Index(fields, word); i >= 0 && i+1 < len(fields) {
			result.Nodes, err = strconv.ParseUint(fields[i+1], 10, 64)
			return result, err
		}
	}
	return result, fmt.Errorf("%s reported no count of nodes", p.command.Path)
}

func (p *process) perft(depth int) (Result, error) {
	return p.timed("position startpos", fmt.Sprint("go perft ", depth), "Nodes searched", "searched:")
}

func (p *process) search(fen string, threads int, limit time.Duration) (Result, error) {
	setup := fmt.Sprintf("setoption name Threads value %d\nucinewgame\nposition fen %s - - 0 1", threads, fen)
	return p.timed(setup, fmt.Sprint("go movetime ", limit.Milliseconds()), "bestmove", "nodes")
}
