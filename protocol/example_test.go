package protocol_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/protocol"
)

func ExampleServe() {
	commands := strings.NewReader(`isready
position fen 4k4/9/9/9/9/9/9/9/9/3K5 w
go perft 1
`)
	if err := protocol.Serve(context.Background(), movegen.Builtin(), commands, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// readyok
	// d0d1: 1
	// Nodes searched: 1
}
