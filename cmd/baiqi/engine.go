package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/baiqi-engine/baiqi/protocol"
)

const (
	// If the search's threads held all the runtime's processors, a "stop" would wait some 30 ms to be read.
	spareProcessors = 2
	// The heap is nearly all tables that last, and a search makes little garbage, so it need not double between collections.
	garbagePercent = 25
)

type engineCommand struct {
	gameFlags
}

func (*engineCommand) Help() string {
	return `This is what a GUI starts. Its first word, uci, ucci or xboard, picks the protocol.

Examples:

  echo 'go depth 12' | baiqi
  xboard -variant xiangqi -fcp baiqi
  baiqi --variant-path my-games/`
}

func (c *engineCommand) Run() error {
	games, err := c.catalog()
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareProcessors)
	debug.SetGCPercent(garbagePercent)
	ctx, stop := interruptible()
	defer stop()
	return protocol.Serve(ctx, games, os.Stdin, os.Stdout)
}
