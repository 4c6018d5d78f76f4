package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/baiqi-engine/baiqi/cmd/baiqi/internal/opening"
	"github.com/baiqi-engine/baiqi/movegen"
)

const maxOpeningPlies = 10_000

type genfensCommand struct {
	Count   uint32 `arg:"" help:"How many openings."`
	Variant string `default:"xiangqi" help:"The game."`
	Seed    uint64 `default:"1" help:"Another seed gives other openings."`
	Plies   uint16 `default:"8" help:"Random turns in each."`
	Book    string `default:"None" help:"Begin each from a random position or game of this file." placeholder:"FILE"`
	levelFlag
	gameFlags
}

type levelFlag struct {
	Level string `default:"score" enum:"score,off,red,black,uneven" help:"Level the openings by score, or not at all (off), or by a handicap for red or black; or make them uneven, where most games are drawn."`
}

func (f levelFlag) levelling() opening.Levelling {
	if f.Level == "score" {
		return opening.ByScore
	}
	return opening.Levelling(f.Level)
}

func (*genfensCommand) Help() string {
	return `The openings are made as for baiqi match. Each line is "info string genfens FEN", as OpenBench expects.

Examples:

    baiqi genfens 1000 --variant zigui | cut -d' ' -f4- >zigui.epd
    baiqi "genfens 64 seed 7 book None variant zigui" quit`
}

// genfensFlags spells out OpenBench's "genfens N KEY VALUE...".
func genfensFlags(command string) []string {
	words := strings.Fields(command)
	for i := 2; i < len(words); i += 2 {
		words[i] = "--" + words[i]
	}
	return words
}

func (c *genfensCommand) Run() error {
	if c.Plies > maxOpeningPlies {
		return fmt.Errorf("--plies is at most %d, not %d", maxOpeningPlies, c.Plies)
	}
	catalog, err := c.catalog()
	if err != nil {
		return err
	}
	variant, err := catalog.Variant(c.Variant)
	if err != nil {
		return err
	}
	book, err := c.book(catalog, variant)
	if err != nil {
		return fmt.Errorf("openings from %s: %w", c.Book, err)
	}
	generator, err := opening.NewGenerator(variant, c.Seed, int(c.Plies), c.levelling())
	if err != nil {
		return err
	}
	defer generator.Close()
	next, random := generator.Opening, rand.New(rand.NewPCG(c.Seed, 0))
	if book != nil {
		next = func(index int) (opening.Opening, error) {
			stem, err := book.Opening(random.IntN(book.Len()))
			if err != nil {
				return stem, err
			}
			return generator.OpeningFrom(stem.Position(), index)
		}
	}
	for index := range int(c.Count) {
		made, err := next(index)
		if err == nil {
			_, err = fmt.Println("info string genfens", made.Position().FEN())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// book returns nil if there is none.
func (c *genfensCommand) book(catalog *movegen.Catalog, variant *movegen.Variant) (*opening.Book, error) {
	if c.Book == "None" {
		return nil, nil
	}
	data, err := opening.ReadFile(c.Book)
	if err != nil {
		return nil, err
	}
	return opening.Parse(data, catalog, variant, maxOpeningPlies, warn)
}
