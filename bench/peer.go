package bench

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"time"

	"github.com/baiqi-engine/baiqi/internal/client"
)

// peerPatience is how long an engine may take over any answer, a perft included.
const peerPatience = 5 * time.Minute

// peer is a UCI engine under measurement.
type peer struct {
	client.UCI
	path    string
	startup time.Duration // until uciok
}

// launch starts an engine and sets it to xiangqi. Cancelling the context kills it.
func launch(ctx context.Context, path string) (*peer, error) {
	process, err := client.Start(ctx, client.Program{Command: path})
	if err != nil {
		return nil, err
	}
	p := &peer{UCI: client.UCI{Process: process, Timeout: peerPatience}, path: path}
	err = p.Handshake()
	p.startup = p.Elapsed()
	if err == nil {
		p.SetOption("UCI_Variant", "xiangqi")
		p.SetOption("Hash", strconv.Itoa(peerHash))
		p.Send("position startpos")
		err = p.Sync()
	}
	if err != nil {
		p.Kill()
		return nil, p.blame(err)
	}
	return p, nil
}

func (p *peer) blame(err error) error { return fmt.Errorf("%s: %w", p.path, err) }

func (p *peer) perft(depth int) (Result, error) {
	leaves, err := p.Perft(depth)
	if err != nil {
		return Result{}, p.blame(err)
	}
	return Result{Nodes: leaves, Elapsed: p.Elapsed()}, nil
}

// think searches a position in a new game.
func (p *peer) think(fen string, moveTime time.Duration) (client.Reply, error) {
	if err := p.NewGame(); err != nil {
		return client.Reply{}, err
	}
	p.Send("position fen %s", fen)
	return p.Go(fmt.Sprint("movetime ", moveTime.Milliseconds()), moveTime+peerPatience)
}

func (p *peer) search(fen string, threads int, moveTime time.Duration) (Result, error) {
	p.SetOption("Threads", strconv.Itoa(threads))
	reply, err := p.think(fen+" - - 0 1", moveTime)
	if err != nil {
		return Result{}, p.blame(err)
	}
	if reply.Nodes == 0 {
		return Result{}, fmt.Errorf("%s reported no count of nodes", p.path)
	}
	return Result{Nodes: reply.Nodes, Elapsed: reply.Elapsed}, nil
}

var peakPattern = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMiB returns the process's greatest resident size so far, or 0 where the system has no /proc.
func (p *peer) peakMiB() float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	if match := peakPattern.FindSubmatch(status); match != nil {
		kib, _ := strconv.ParseFloat(string(match[1]), 64)
		return kib / 1024
	}
	return 0
}
