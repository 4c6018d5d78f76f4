package rulebook

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/baiqi-engine/baiqi/movegen"
	"github.com/baiqi-engine/baiqi/movegen/diagram"
)

var update = flag.Bool("update", false, "rewrite docs/games.md's list and the pages under docs/games")

const (
	docs      = "../../../../docs/"
	generated = "<!-- Generated from movegen/games and docs/strength.md by: go test ./cmd/baiqi/internal/rulebook -update -->\n"
)

// pageOf names each group's page.
var pageOf = map[string]string{
	"The xiangqi family": "xiangqi.md", "Liaozhai": "liaozhai.md", "Games on plain squares": "plain.md",
	"Xiangning hunts": "hunts.md", "Xiangning duels": "duels.md",
}

// file is what one definition says itself, so that a page need not repeat what it inherits.
type file struct {
	Name, Parent, Start   string
	Template              bool
	Title, Summary, Rules movegen.Text
}

func readFile(t *testing.T, name string) file {
	t.Helper()
	var f file
	data, err := os.ReadFile("../../../../movegen/games/" + name + ".toml")
	if err == nil {
		err = toml.Unmarshal(data, &f)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// lineage returns a game's file and its parents', the eldest first.
func lineage(t *testing.T, name string) (files []file) {
	for ; name != ""; name = files[0].Parent {
		files = slices.Insert(files, 0, readFile(t, name))
	}
	return files
}

type book struct {
	index  string
	pages  map[string]string
	placed map[string]string // by definition, the page that has it
}

func (b *book) addGame(t *testing.T, v *movegen.Variant) {
	about := v.About()
	page := pageOf[about.Group.En]
	if b.pages[page] == "" {
		b.pages[page] = fmt.Sprintf("%s# %s %s\n\n[All the games](../games.md), and what they share. %s\n",
			generated, about.Group.En, about.Group.Zh, reconstructedNote.En)
		b.index += fmt.Sprintf("\n### [%s %s](games/%s)\n\n| Name | Chinese | Game |\n|---|---|---|\n", about.Group.En, about.Group.Zh, page)
	}
	b.index += fmt.Sprintf("| [`%s`](games/%s#%[1]s) | %[3]s | %s |\n", about.Name, page, about.Title.Zh, about.Summary.En)
	files := lineage(t, about.Name)
	for i, f := range files {
		if b.placed[f.Name] == "" {
			b.placed[f.Name] = page
			b.pages[page] += b.section(t, f, files[:i], v, page)
		}
	}
}

// section writes one definition. A template's board is drawn from the first game built on it.
func (b *book) section(t *testing.T, f file, parents []file, v *movegen.Variant, page string) string {
	text := fmt.Sprintf("\n<a id=%q></a>\n## %s %s\n", f.Name, f.Title.En, f.Title.Zh)
	if f.Start == "" && !f.Template {
		text = strings.Replace(text, "##", "###", 1)
	}
	if !f.Template {
		text += fmt.Sprintf("\n`%s`: %s\n", f.Name, f.Summary.En)
	}
	if f.Start != "" {
		text += fmt.Sprintf("\n```\n%s```\n\n`%s`\n", diagram.Draw(v.Start(), diagram.Options{}), f.Start)
	}
	if f.Start != "" && !f.Template {
		text += "\n| Letter | Glyph | Piece |\n|---|---|---|\n"
		for _, k := range kindsOf(v) {
			text += fmt.Sprintf("| %s | %s | %s |\n", k.letters, k.glyphs, strings.TrimSpace(k.name.En+" "+k.fullName()))
		}
	}
	text += "\n" + strings.ReplaceAll(f.Rules.En, "\n", "\n\n") + "\n"
	if !f.Template {
		text += "\n**Fairness.** " + favourite(t, v) + "\n"
	}
	var links []string
	for _, parent := range slices.Backward(parents) {
		links = append(links, fmt.Sprintf("[%s](%s#%s)", parent.Title.En, strings.TrimPrefix(b.placed[parent.Name], page), parent.Name))
	}
	if len(links) > 0 {
		text += "\nRead with: " + strings.Join(links, " · ") + "\n"
	}
	return text
}

func TestDocsAreCurrent(t *testing.T) {
	b := book{pages: map[string]string{}, placed: map[string]string{}}
	for _, name := range movegen.Builtin().Names() {
		b.addGame(t, mustVariant(t, name))
	}
	front, err := os.ReadFile(docs + "games.md")
	if err != nil {
		t.Fatal(err)
	}
	byHand, _, _ := strings.Cut(string(front), generated)
	b.pages["../games.md"] = byHand + generated + b.index
	for page, want := range b.pages {
		path := filepath.Join(docs, "games", page)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is stale (%v): run go test ./cmd/baiqi/internal/rulebook -update", path, err)
		}
	}
}
