package main

import (
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/match"
)

// matchCommand leaves its flags to package match: they are cutechess-cli's, which kong cannot express.
type matchCommand struct {
	Flags []string `arg:"" optional:"" help:"As above."`
}

func (c *matchCommand) Run(parsed *kong.Context) error {
	if slices.ContainsFunc(c.Flags, func(word string) bool { return word == "--help" || word == "-help" || word == "-h" }) {
		return parsed.PrintUsage(false)
	}
	ctx, stop := interruptible()
	defer stop()
	return match.Run(ctx, c.Flags, os.Stdout, os.Stderr)
}

func (*matchCommand) Help() string {
	return `The flags are named as in cutechess-cli and fastchess, and -as gives them those tools' meanings. Each opening is played from both sides. Progress goes to stderr, and the summary to stdout.

Examples:

	baiqi match -engine name=new -engine name=old cmd=./baiqi-old -each tc=2+0.02 \
	    -sprt elo0=0 elo1=10 -concurrency 2 -pgnout test.pgn
	baiqi match -variant tiger-lion -engine name=mcts option.Search=mcts -engine name=ab \
	    -each st=0.05 -rounds 50 -json
	baiqi match -engine -engine cmd=/usr/games/sjaakii proto=xboard -each tc=10+0.1
	baiqi match -resume test.pgn
	parallel baiqi match -engine -engine option.Hash=1 -each nodes=5000 -rounds 100 \
	    -shard {}/4 -pgnout part{}.pgn ::: 1 2 3 4
	baiqi match -merge part?.pgn -pgnout all.pgn

Engines:

	-engine KEY=VALUE...   one for each engine
	-each KEY=VALUE...     for all of them; an engine's own keys count first
	  cmd=PATH             this program, if left out; also arg=, args=, dir=, stderr=FILE
	  name=NAME            in the records; by default the command's
	  proto=uci            or ucci, or xboard
	  option.NAME=VALUE    one of the engine's options
	  tc=40/60+0.5         [moves/][minutes:]seconds[+increment]
	  st=SECONDS           a fixed time for each move
	  nodes=N, depth=N     other limits; an engine needs at least one of the four
	  timemargin=MS        the overrun that is forgiven (0; with st=, 1000)
	  timeout=SECONDS      for any answer that no clock limits (30)
	  ranks=auto           or 0 or 1: the number of the first rank
	  timeunit=ms          or s: the unit of a UCCI engine's clock
	  restart=on           a new process for each game
	  initstr=TEXT         lines to send first, joined by \n
	  ponder               think on the opponent's time
	  book=FILE            an opening book to play from; bookdepth=N limits its moves
	  conf=NAME            an engine of Cute Chess's engines.json; -engines lists them
	  whitepov             its scores are Red's, whichever side it plays
	-use-affinity [3,7-11] bind each game's engines to CPUs, on Linux

Games:

	-variant NAME          the game (xiangqi)
	-variantpath PATH      your own definitions, for the referee and the engines
	-tournament KIND       roundrobin, pyramid, or gauntlet: the first -seeds N (1)
	                       meet the rest
	-rounds N -games N     each pairing plays rounds x games (1 x 2)
	-rounds all            play the file of openings once through
	-repeat N              games for each opening (2)
	-noswap, -reverse      keep the colours; begin with the other ones
	-concurrency N         games at a time (1); 0 or less for all the CPUs but so many
	-wait MS               a pause between games
	-openings plies=N      the length of generated openings (8)
	-openings level=off    do not choose them for being level; level=red or
	                       level=black handicaps a side that nearly always wins,
	                       and level=uneven either, where most games are drawn
	-openings file=FILE [order=sequential|random] [plies=N] [start=N]
	          [policy=default|encounter|round]
	-srand N               the seed of the openings
	-sprt elo0=E elo1=E [alpha=0.05] [beta=0.05] [model=logistic|normalized|bayesian]
	-draw [movenumber=N] movecount=N score=CP
	-resign movecount=N score=CP [twosided=true]
	-tb [PATH]             end a game by the endgame tables: also -tbpieces N, -tbignore50
	-maxmoves N            draw a game after so many moves by each side
	-chasedraw             a perpetual chase draws, for engines that lack the rule

Records:

	-pgnout FILE [notation=iccs|wxf|chinese|traditional|coordinates] [min]
	        [append=false] [match_line=REGEX] [nodes=true], and likewise seldepth,
	        nps, hashfull, tbhits, pv, timeleft and latency
	-epdout FILE           each game's last position
	-log FILE [level=info|warn|err] [engine=true] [append=false] [compress=true]
	-event TEXT -site TEXT PGN tags
	-state FILE            where the match is kept (the PGN's name with .state,
	                       or else baiqi-match.state); -nostate for nowhere
	-resume [FILE]         go on with a match; its flags may be left out
	-shard I/N             play part I of N, counted from 1
	-merge FILE...         pool the shards' states, or the PGN files beside them
	-json                  print the summary as one line of JSON
	-quiet                 no line for a game, unless it ends in a fault
	-ratinginterval N      print the standing every N games
	-report penta=false    take the statistics from single games, not pairs
	-debug [all]           print every line to and from the engines; all sends "debug on"
	-check-mate-pvs        warn of a mate that its line does not bear out
	-strict                stop at any warning or fault

In place of another tool:

	-as fastchess          its defaults, meanings and output; implied if this program
	-as cutechess          is run under a name that begins so
	-output format=TOOL    only the output
	Also taken: -quick, -config, -testEnv, -scoreinterval, -outcomeinterval,
	-resultformat, -crc32, -show-latency, -startup-ms, -ucinewgame-ms, -ping-ms.`
}
