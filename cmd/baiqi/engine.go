package main

import (
	"os"

	"github.com/alecthomas/kong"

	"github.com/baiqi-engine/baiqi/protocol"
)

func init() {
	commands = append(commands, kong.DynamicCommand("engine", "Speak UCI, UCCI or XBoard on stdin and stdout (the default).", "", &engineCommand{}, `default:"withargs"`))
}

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
