// Command baiqi is an engine for xiangqi and 47 other Chinese board games.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// commands is filled by the file of each command.
var commands []kong.Option

func main() {
	var cli struct{}
	parsed := kong.Parse(&cli, append(commands,
		kong.Name("baiqi"),
		kong.Description("Baiqi 百棋 plays xiangqi and 47 other Chinese board games."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))...)
	if err := parsed.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "baiqi:", err)
		os.Exit(1)
	}
}

// interruptible returns a context that the first Ctrl-C cancels; a second one ends the program.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
