package train

import "github.com/baiqi-engine/baiqi/eval/internal/vector"

// table is a matrix of weights, of which a batch uses only some rows. Only those are updated.
//
// It is factorised: a row's weights are its own parameters plus those of more general rows,
// so that what holds for a piece anywhere is learnt from all its placements. Rows are numbered
// by bucket, group and point. Groups share nothing, so threads divide them.
type table struct {
	tableShape
	own              *block
	byGroup, byPoint *factor // by group; by group and point. Either is nil if it would equal own

	weights   []float32
	gradients [][]float32 // by thread
	used      [][]bool    // by thread and row: in this batch
	live      []bool      // by row: its weights are kept up to date
}

type tableShape struct{ buckets, groups, points, width int }

func (s tableShape) rows() int { return s.buckets * s.groups * s.points }

// factor is parameters that several rows share. They do not decay.
type factor struct {
	*block
	gradient []float32
	used     []bool
}

func newFactor(rows, width int, limit float32) *factor {
	return &factor{newBlock(rows*width, 0, limit), make([]float32, rows*width), make([]bool, rows)}
}

func newTable(shape tableShape, threads int, decay, limit float32) *table {
	size := shape.rows() * shape.width
	t := &table{tableShape: shape, own: newBlock(size, decay, limit), weights: make([]float32, size), live: make([]bool, shape.rows())}
	if shape.points > 1 {
		t.byGroup = newFactor(shape.groups, shape.width, limit)
	}
	if shape.buckets > 1 {
		t.byPoint = newFactor(shape.groups*shape.points, shape.width, limit)
	}
	for range threads {
		t.gradients, t.used = append(t.gradients, make([]float32, size)), append(t.used, make([]bool, shape.rows()))
	}
	return t
}

func (t *table) row(numbers []float32, row int) []float32 { return numbers[row*t.width:][:t.width] }

// eachFactor visits the factors of a row, and which of their rows it takes.
func (t *table) eachFactor(row int, visit func(f *factor, row int)) {
	inBucket := row % (t.groups * t.points)
	if t.byGroup != nil {
		visit(t.byGroup, inBucket/t.points)
	}
	if t.byPoint != nil {
		visit(t.byPoint, inBucket)
	}
}

func (t *table) eachRow(group int, visit func(row int)) {
	for bucket := range t.buckets {
		for point := range t.points {
			visit((bucket*t.groups+group)*t.points + point)
		}
	}
}

// scatter is vector.Scatter into a thread's gradient.
func (t *table) scatter(thread int, slopes []float32, rows []int32, negated int) {
	vector.Scatter(slopes, t.gradients[thread], rows, negated)
	used := t.used[thread]
	for _, row := range rows {
		used[row] = true
	}
}

// gradient returns a row of a thread's gradient, to be added to.
func (t *table) gradient(thread, row int) []float32 {
	t.used[thread][row] = true
	return t.row(t.gradients[thread], row)
}

// update applies the batch's gradient to one group.
func (t *table) update(group int, s step) {
	t.eachRow(group, func(row int) {
		gradient := t.collect(row)
		if gradient == nil {
			return
		}
		t.eachFactor(row, func(f *factor, row int) {
			f.used[row] = true
			vector.Add(t.row(f.gradient, row), t.row(f.gradient, row), gradient)
		})
		t.own.update(row*t.width, gradient, s)
		t.live[row] = true
	})
	for row := group * t.points; row < (group+1)*t.points; row++ {
		t.eachFactor(row, func(f *factor, row int) {
			if f.used[row] {
				f.used[row] = false
				f.update(row*t.width, t.row(f.gradient, row), s)
			}
		})
	}
	t.eachRow(group, func(row int) {
		if t.live[row] {
			t.expandRow(row)
		}
	})
}

// collect moves all threads' gradients of a row into one, and returns it. It is nil if none used the row.
func (t *table) collect(row int) (total []float32) {
	for thread, used := range t.used {
		if !used[row] {
			continue
		}
		used[row] = false
		gradient := t.row(t.gradients[thread], row)
		if total == nil {
			total = gradient
			continue
		}
		vector.Add(total, total, gradient)
		clear(gradient)
	}
	return total
}

func (t *table) expandRow(row int) {
	weights := t.row(t.weights, row)
	copy(weights, t.row(t.own.parameters, row))
	t.eachFactor(row, func(f *factor, row int) { vector.Add(weights, weights, t.row(f.parameters, row)) })
}

// expand brings every row's weights up to date. Until the next call, a row that no batch has used lags behind its factors.
func (t *table) expand() {
	for row := range t.live {
		t.expandRow(row)
	}
	clear(t.live)
}

// factorise moves what rows have in common from their own parameters, which decay, to their factors.
func (t *table) factorise() {
	for _, f := range []*factor{t.byGroup, t.byPoint} {
		if f == nil {
			continue
		}
		eachPair := func(visit func(own, shared *float32)) {
			for row := range t.live {
				t.eachFactor(row, func(other *factor, shared int) {
					for i := 0; other == f && i < t.width; i++ {
						visit(&t.own.parameters[row*t.width+i], &f.parameters[shared*t.width+i])
					}
				})
			}
		}
		share := float32(len(f.used)) / float32(t.rows())
		eachPair(func(own, shared *float32) { *shared += *own * share })
		eachPair(func(own, shared *float32) { *own -= *shared })
	}
}

// sharedBlocks lists the factors' parameters.
func (t *table) sharedBlocks() (blocks []*block) {
	for _, f := range []*factor{t.byGroup, t.byPoint} {
		if f != nil {
			blocks = append(blocks, f.block)
		}
	}
	return blocks
}

// tables is all of one model's.
type tables []*table

// update does one thread's share of their groups.
func (ts tables) update(s step, thread, threads int) {
	for _, t := range ts {
		for group := thread; group < t.groups; group += threads {
			t.update(group, s)
		}
	}
}

func (ts tables) expand() {
	for _, t := range ts {
		t.expand()
	}
}
