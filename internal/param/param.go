// Package param is the table of every number that decides how the engine searches and
// spends its time. Each has its default and the range that tuning may move it in.
// Margins are scores, depths are in plies, and a number in percent says so.
package param

// Set is a value for each parameter.
type Set struct {
	AlphaBeta
	MonteCarlo
	Proof
	Clock
}

// Ply is one ply of a late move reduction, whose terms count in parts of it.
const Ply = 1024

// AlphaBeta has the parameters of the search that most games use.
type AlphaBeta struct {
	// Replacement in the transposition table.
	TTKeepDeeperBy       int `is:"4" in:"1 10"`     // a bound does not replace one that is this much deeper
	TTDepthPerGeneration int `is:"4" in:"1 12"`     // what an entry loses by each search since its own
	TTHalfmoveLimit      int `is:"110" in:"80 118"` // the halfmove clock from which the table gives no cutoffs

	// Aspiration windows.
	AspirationDepth         int `is:"4" in:"2 8"`
	AspirationWidth         int `is:"18" in:"6 60"`
	AspirationScoreWeight   int `is:"64" in:"0 256"` // of the last score squared, in parts of 2^20
	AspirationGrowthPercent int `is:"50" in:"20 150"`
	FailHighReductions      int `is:"3" in:"0 6"`

	// The score of a cutoff.
	FailHighDamping int `is:"0" in:"0 64"` // the weight of beta against the depth, in sixteenths of a ply

	// Static eval.
	FadePerHalfmove        int `is:"16" in:"0 28"` // in parts of 4096
	CorrectionWeight       int `is:"0" in:"0 160"` // in parts of 128, of each correction history's entry; with 0, none is kept
	CorrectionRate         int `is:"24" in:"4 96"` // times the depth, in parts of 1024 of the error
	CorrectionLargestError int `is:"200" in:"40 600"`

	// Pruning of a whole node.
	ReverseFutilityDepth   int `is:"8" in:"3 14"`
	ReverseFutilityPVDepth int `is:"8" in:"0 14"`    // lowers that, at a node that has been on a principal variation
	ReverseFutilityMargin  int `is:"80" in:"20 200"` // times the depth
	ImprovingMargin        int `is:"80" in:"0 200"`  // taken off that
	NullMoveAtAllNodes     int `is:"1" in:"0 1"`
	NullMoveDepth          int `is:"3" in:"1 6"`
	NullMoveReduction      int `is:"3" in:"1 6"`
	NullMoveDepthPercent   int `is:"34" in:"15 60"`
	NullMoveMarginPerPly   int `is:"200" in:"60 500"` // of lead over beta, for each further ply of reduction
	NullMoveLeadReductions int `is:"3" in:"0 6"`
	NullMoveVerifyDepth    int `is:"12" in:"6 20"`
	NullMoveVerifyPercent  int `is:"75" in:"25 100"` // of its depth, in which a verification does not pass

	// Pruning of one move.
	LateMoveBase       int `is:"4" in:"1 12"`
	LateMovePercent    int `is:"100" in:"30 250"` // of the depth squared; both are halved unless the node is improving
	FutilityDepth      int `is:"8" in:"3 14"`
	FutilityBase       int `is:"110" in:"0 300"`
	FutilityMargin     int `is:"100" in:"30 250"` // times the depth
	FutileNodes        int `is:"0" in:"0 1"`      // with 1, a node where every quiet move is futile generates none but checks
	HistoryPruneDepth  int `is:"4" in:"0 8"`
	HistoryPruneMargin int `is:"3000" in:"500 8000"` // times the depth
	QuietSEEMargin     int `is:"25" in:"5 80"`       // times the depth squared
	CaptureSEEMargin   int `is:"110" in:"30 300"`    // times the depth
	CheckSEEMargin     int `is:"110" in:"30 500"`    // likewise

	// Quiescence search.
	RecapturesFrom   int `is:"7" in:"2 12"`     // plies into it, less the captures already tried at the node
	BetteredStandPat int `is:"0" in:"0 1"`      // with 1, the table's score betters the static eval there too
	DeltaMargin      int `is:"180" in:"40 500"` // beyond the victim

	// Extensions.
	ExtensionPercent      int `is:"200" in:"100 300"` // of the root's depth: no line is extended beyond that ply
	ExtendedLiberties     int `is:"0" in:"0 4"`       // a move that leaves the enemy's big pieces no more counts as a check; with 0, none does
	SingularDepth         int `is:"6" in:"3 10"`
	SingularTTDepthBelow  int `is:"3" in:"1 6"`
	SingularMargin        int `is:"32" in:"8 96"` // times the depth, in sixteenths
	ShallowSingularMargin int `is:"0" in:"0 150"` // of the static eval below alpha, at less than SingularDepth; with 0, no such move is extended
	DoubleSingularMargin  int `is:"25" in:"0 100"`

	// Reductions.
	IIRDepth        int `is:"4" in:"2 10"`
	LMRBase         int `is:"800" in:"0 2000"`
	LMRSlope        int `is:"430" in:"150 800"` // times the logarithms of the depth and of the move count
	LMRHistory      int `is:"116" in:"20 300"`  // for each 1,024 of it
	LMRCutNode      int `is:"1024" in:"0 3000"`
	LMRAllNode      int `is:"0" in:"0 2000"`
	LMRNotImproving int `is:"512" in:"0 2000"`
	LMRPV           int `is:"1024" in:"0 3000"`
	LMRCapture      int `is:"1024" in:"0 3000"`
	LMRCheck        int `is:"1024" in:"0 3000"`
	LMRKiller       int `is:"1024" in:"0 3000"`

	// The hunt for a mate, beyond DecidedScore.
	MateHunt  int `is:"0" in:"0 1"`       // with 1, the root's side has no check pruned or reduced
	LMRHunted int `is:"1024" in:"0 3000"` // and the other side's late moves are reduced by this much more

	// The second search of a reduced move, by its lead over the best so far.
	ShallowerMargin    int `is:"0" in:"0 40"`
	DeeperMargin       int `is:"0" in:"0 200"` // with 0, it is never deeper
	DeeperMarginPerPly int `is:"2" in:"0 10"`

	// Move ordering.
	HistoryPerDepth     int `is:"160" in:"40 500"`
	HistoryMaxBonus     int `is:"1700" in:"500 4000"`
	HistoryMalusPercent int `is:"100" in:"30 250"` // of the bonus, for a quiet move that failed before the best
	CheckBonus          int `is:"12000" in:"0 30000"`
	VictimWeight        int `is:"16" in:"4 48"`
	GoodCaptureMargin   int `is:"60" in:"0 200"` // so that a cannon for a horse counts as even

	// The policy, if the weights have one. A quiet move's doubt is how far its logit lies below the highest.
	PolicyDepth      int `is:"3" in:"1 128"`
	DoubtOrderWeight int `is:"16" in:"0 60"`    // against its history, in the order of the moves
	DoubtMeritWeight int `is:"8" in:"0 40"`     // and in pruning and reductions
	UsualDoubt       int `is:"200" in:"0 1200"` // which changes neither
}

// MonteCarlo has the parameters of Monte Carlo tree search.
type MonteCarlo struct {
	CPUCTPercent        int `is:"60" in:"10 300"` // the weight of a move's prior against its reward
	FPUReductionPercent int `is:"8" in:"0 50"`    // first-play urgency: how much worse than its node an untried move is taken to be

	// A prior is the softmax of a move's logit, in units of PolicyTemperature.
	PolicyTemperature  int `is:"110" in:"30 400"`
	PolicyLogitPercent int `is:"45" in:"0 120"`  // of a policy's logit, which takes the place of the checks' and captures' below
	EvalLogitPercent   int `is:"100" in:"0 400"` // of the static eval after the move, where quiet moves win
	CheckLogit         int `is:"90" in:"0 300"`
	LosingLogit        int `is:"-180" in:"-600 0"`
	CaptureLogit       int `is:"120" in:"0 400"`
	VictimLogitPercent int `is:"33" in:"0 100"`
	LargestVictim      int `is:"1000" in:"200 2000"`
}

// Proof has the parameters of the proof search. Its shares are of the main searcher's nodes.
type Proof struct {
	ProofFromNodes       int `is:"2000" in:"0 20000"`
	CheckProofPercent    int `is:"12" in:"0 50"`  // for mates by checks alone, which most positions soon rule out
	QuietProofPercent    int `is:"30" in:"0 100"` // for mates with quiet moves; divided by how many, and by half the square of the mate's length
	StrategyProofPercent int `is:"50" in:"0 200"` // for a win by the perpetual rules, once that seems likely
	StrategyDepth        int `is:"12" in:"1 30"`  // of a search that fills a gap in it
	DecidedScore         int `is:"700" in:"200 2000"`
	DecidedProofFactor   int `is:"8" in:"1 20"` // multiplies the shares beyond that score, where only a mate matters much
}

// Clock has the parameters of time management.
type Clock struct {
	MoveHorizon      int `is:"28" in:"10 60"` // how many more moves the present time is taken to be for
	IncrementPercent int `is:"75" in:"40 95"`
	SoftPercent      int `is:"75" in:"30 150"`    // of a move's share, after which no iteration starts
	HardPercent      int `is:"500" in:"150 1000"` // of it, that a troubled search may take
	MostPercent      int `is:"67" in:"30 80"`     // of the clock, for any one move
	// With fewer move overheads than this to use, part of the increment is saved, so that one hiccup of the system loses no game.
	ReserveOverheads int `is:"5" in:"2 10"`
	MateSurplusDepth int `is:"8" in:"0 20"` // beyond twice its length, at which a mate is played at once

	// Urgency, which scales the soft limit.
	NewMovePercent     int `is:"130" in:"100 250"`
	StableMovePercent  int `is:"6" in:"0 8"` // less, for each iteration with the same best move
	StableIterations   int `is:"8" in:"2 10"`
	FallingScore       int `is:"150" in:"40 500"` // the fall that would double the time
	RisingPercent      int `is:"85" in:"50 100"`
	FallingPercent     int `is:"150" in:"100 250"`
	ContestedPercent   int `is:"200" in:"120 300"` // if the best move took no nodes
	UncontestedPercent int `is:"60" in:"20 110"`   // if it took them all
	MonteCarloPercent  int `is:"130" in:"60 250"`  // for a search that loses nothing by stopping at any time
}

// Percent returns a parameter in percent as a factor.
func Percent(n int) float64 { return float64(n) / 100 }
