// Package protocol lets a front end drive the engine by UCI, UCCI or XBoard
// protocol 2. The commands and options are listed in docs/protocols.md.
package protocol

import (
	"context"
	"io"
	"time"

	"github.com/baiqi-engine/baiqi/internal/version"
	"github.com/baiqi-engine/baiqi/movegen"
)

const author = "the Baiqi authors"

func engineName() string { return "Baiqi " + version.String() }

// Serve runs an engine for a catalog's games, reading commands from in and
// writing replies to out, whole lines at a time. The first of the commands uci,
// ucci and xboard picks the protocol; until then it is UCI.
//
// Serve returns after quit, at the end of the input, or when ctx is cancelled.
// At the end of the input it lets a search with a limit finish. Bad commands are
// reported on out, so the only errors are those of reading and writing. Nothing
// is written after it returns, but one Read may be left waiting until in is closed.
//
// Commands are read promptly during a search only if GOMAXPROCS exceeds the option Threads.
func Serve(ctx context.Context, games *movegen.Catalog, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{ctx: ctx, quit: cancel, in: newInput(ctx, in), out: &output{writer: out, failed: cancel}, engine: newEngine(games)}
	defer s.engine.searcher.Close()
	s.run()
	if s.out.err != nil {
		return s.out.err
	}
	return s.in.err
}

// speaker is one protocol's half of a session.
type speaker interface {
	// obey carries out a command. It reports bad input itself.
	obey(command)
}

// session is one conversation. Its state belongs to the goroutine that runs it;
// a job gets copies of what it needs, and shares only the output.
type session struct {
	ctx    context.Context
	quit   context.CancelFunc
	in     *input
	out    *output
	engine *engine
	job    *job      // nil when idle
	heard  time.Time // when work on the present command began
}

func (s *session) run() {
	var current speaker = newUCI(s)
	for picked := false; ; {
		c, ok := s.next()
		if !ok {
			break
		}
		if !picked {
			if named := s.speakerFor(c.name); named != nil {
				s.stop()
				current, picked = named, true
			}
		}
		s.heard = time.Now()
		current.obey(c)
	}
	current.obey(command{name: endOfInput})
	// With nobody left to say stop, only a job with an end of its own may go on.
	for s.job != nil {
		if s.job.endless {
			s.job.cancel()
		}
		s.finish()
	}
}

func (s *session) speakerFor(greeting string) speaker {
	switch greeting {
	case "uci":
		return newUCI(s)
	case "ucci":
		return newUCCI(s)
	case "xboard":
		return newXBoard(s)
	}
	return nil
}

// next waits for a command, and meanwhile finishes any job that ends.
func (s *session) next() (command, bool) {
	for s.ctx.Err() == nil {
		if c, ok := s.in.pop(); ok || s.in.ended {
			return c, ok
		}
		select {
		case r := <-s.in.source():
			s.in.push(r)
		case <-s.jobDone():
			s.finish()
		case <-s.ctx.Done():
		}
	}
	return command{}, false
}
