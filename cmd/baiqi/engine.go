package main

import (
	"os"

	"github.com/baiqi-engine/baiqi/protocol"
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
	ctx, stop := interruptible()
	defer stop()
	return protocol.Serve(ctx, games, os.Stdin, os.Stdout)
}
