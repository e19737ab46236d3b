package generated

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/raster"
)

var pictureTypes = []string{".png", ".jpg", ".jpeg", ".webp"}

// slug returns a name in a form that is safe in a file's name.
func slug(name string) string {
	const longest = 50 // runes; the file system's limit is 255 bytes
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	text := strings.Join(words, "-")
	if text == "" || len([]rune(text)) > longest {
		sum := sha256.Sum256([]byte(name))
		return fmt.Sprintf("%.*s%x", longest-8, text, sum[:4])
	}
	return text
}

// key is the same for "Tree frogs" and "treeFrog", but not for "R2" and "R4".
func key(name string) string {
	digits := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
	return concept.Key(concept.Words(name)) + strings.Join(digits, "")
}

// lookUp returns the file in the image library that is named for a thing, or "".
func (w *Workshop) lookUp(name string) string {
	files, _ := os.ReadDir(w.Images) // a library that is not there has no pictures
	for _, f := range files {
		ext := filepath.Ext(f.Name())
		title := strings.TrimSuffix(f.Name(), ext)
		if slices.Contains(pictureTypes, strings.ToLower(ext)) && key(title) == key(slug(name)) {
			return filepath.Join(w.Images, f.Name())
		}
	}
	return ""
}

// picture returns a thing cut out and centred: from the image library, or else newly drawn.
func (s source) picture(ctx context.Context, name string, b backend) (_ *image.NRGBA, warnings diagnostic.List, _ error) {
	if path := s.lookUp(name); path != "" {
		data, err := modelio.ReadFile(path)
		var picture *image.NRGBA
		if err == nil {
			picture, err = prepare(data)
		}
		if err != nil {
			return nil, nil, fault.Inputf("%s: %w", path, err)
		}
		return picture, nil, nil
	}
	if s.client == nil {
		return nil, nil, fault.Inputf("no picture of %q; add %s, or set OPENAI_API_KEY or OPENAI_BASE_URL to have one drawn", name, filepath.Join(s.Images, slug(name)+".png"))
	}
	if err := errors.Join(b.ready(ctx), writable(s.Images), writable(s.Dir)); err != nil {
		return nil, nil, fmt.Errorf("nothing was drawn, because a later step would fail: %w", err)
	}
	best, warnings, err := s.draw(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	file := raster.PNG(best)
	if s.Images != "" {
		if err := safefile.Write(filepath.Join(s.Images, slug(name)+".png"), file); err != nil {
			warnings = append(warnings, diagnostic.New(diagnostic.BadFile, "the picture of %q could not be kept: %v", name, err))
		}
	}
	best, err = prepare(file) // as a later run will, so that it finds the same model
	return best, warnings, err
}

func prepare(file []byte) (*image.NRGBA, error) {
	img, err := texture.Decode(file)
	if err != nil {
		return nil, err
	}
	return cutOut(img)
}

func writable(dir string) error {
	if dir == "" {
		return nil
	}
	err := os.MkdirAll(dir, 0o755)
	var probe *os.File
	if err == nil {
		probe, err = os.CreateTemp(dir, ".probe-*")
	}
	if err != nil {
		return fmt.Errorf("%w; choose another folder with --images or --data", err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
