package vision

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/raster"
)

const (
	maxExamples = 16  // every one is sent with every request
	exampleSide = 512 // pixels, at most
)

var pictureTypes = []string{".png", ".jpg", ".jpeg", ".webp"}

// An Example is a picture of a placement that the user has judged.
type Example struct {
	Right   bool
	Caption string
	PNG     []byte
}

// ReadExamples returns the pictures in the folders "right" and "wrong" of dir. A picture's caption
// is the .txt file of the same name, or else the name itself.
func ReadExamples(dir string) ([]Example, error) {
	var examples []Example
	for _, label := range []string{"right", "wrong"} {
		entries, err := os.ReadDir(filepath.Join(dir, label))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fault.Inputf("examples: %w; give a folder that holds the folders right and wrong", err)
		}
		for _, entry := range entries {
			if name := entry.Name(); name[0] == '.' || !slices.Contains(pictureTypes, strings.ToLower(filepath.Ext(name))) {
				continue
			}
			if len(examples) == maxExamples {
				return nil, fault.Inputf("examples: %s has more than %d pictures, and each is sent with every request; keep the most telling", dir, maxExamples)
			}
			path := filepath.Join(dir, label, entry.Name())
			e, err := readExample(path)
			if err != nil {
				return nil, fault.Inputf("examples: %s: %w; mend or remove it", path, err)
			}
			e.Right = label == "right"
			examples = append(examples, e)
		}
	}
	if len(examples) == 0 {
		return nil, fault.Inputf("examples: no pictures in %s or %s; put PNG, JPEG or WebP files there", filepath.Join(dir, "right"), filepath.Join(dir, "wrong"))
	}
	return examples, nil
}

func readExample(path string) (Example, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Example{}, err
	}
	picture, err := texture.Decode(data)
	if err != nil {
		return Example{}, err
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	caption := strings.NewReplacer("-", " ", "_", " ").Replace(filepath.Base(stem))
	if _, missing := os.Stat(stem + ".txt"); missing == nil {
		caption, err = textfile.Read(stem + ".txt")
	}
	return Example{Caption: strings.TrimSpace(caption), PNG: raster.PNG(texture.Fit(picture, exampleSide))}, err
}

func (e Example) message() llm.Message {
	label := "wrong"
	if e.Right {
		label = "right"
	}
	return llm.Message{Text: fmt.Sprintf("Another scene, which the user marked %s: %.500q", label, e.Caption), Images: [][]byte{e.PNG}}
}
