package dataset

import (
	"bytes"
	_ "embed" // the card and the page
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"setpiece/assets"
	"setpiece/internal/picture/report"
)

var (
	//go:embed static/card.md
	cardText string
	//go:embed static/page.html
	pageText string
)

// credits lists those of every model once.
func (c *collection) credits() (all []assets.Credit) {
	seen := map[assets.Credit]bool{}
	for _, t := range c.takes {
		for _, credit := range t.Credits {
			if !seen[credit] {
				all, seen[credit] = append(all, credit), true
			}
		}
	}
	return all
}

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~]")

// card writes README.md, as Hugging Face shows one, and the credits.
func (c *collection) card() error {
	card, err := template.New(CardFile).Funcs(template.FuncMap{
		"text": func(s string) string { return markup.ReplaceAllString(strings.Join(strings.Fields(s), " "), `\$0`) },
		"span": func(r Range) string { return fmt.Sprintf("%g to %g", r[0], r[1]) },
		"list": func(words []string) string { return strings.Join(words, ", ") },
	}).Parse(cardText)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = card.Execute(&text, c)
	c.out.put(CardFile, text.Bytes())
	c.out.put(creditsFile, []byte(assets.CreditsText(c.credits())))
	return err
}

// Name returns that of the set's folder.
func (s *Set) Name() string {
	dir, _ := filepath.Abs(s.Dir) // without a working folder it has no name
	return filepath.Base(dir)
}

// A figure is one picture of the page, as its script reads it.
type figure struct {
	File   string   `json:"file"`
	Split  string   `json:"split"`
	Prompt string   `json:"prompt"`
	Boxes  [][5]int `json:"boxes"` // with the category last
}

func (c *collection) page() error {
	figures := []figure{}
	for _, t := range c.takes {
		for i, v := range t.Views {
			f := figure{File: t.file("", i), Split: t.split, Prompt: t.Text, Boxes: [][5]int{}}
			for _, in := range v.Instances {
				f.Boxes = append(f.Boxes, [5]int(slices.Concat(in.Visible.Box[:], []int{c.class[in.Category]})))
			}
			figures = append(figures, f)
		}
	}
	page, err := report.Fill(pageText, map[string]any{"Set": c.Summary, "Figures": figures})
	c.out.put(PageFile, page)
	return err
}
