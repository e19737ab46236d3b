package prompts

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/base/fault"
)

func read(t *testing.T, name, content, column string) (*List, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path, column)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, c := range []struct{ about, name, content, column, want string }{
		{"lines", "p.txt", "\ufeffa cat, a dog\r\n\r\n  a cup \r\n# later\r\n#1 mug", "", "a cat, a dog|a cup|#1 mug"},
		{"UTF-16", "p.txt", "\xff\xfea\x00 \x00c\x00a\x00t\x00\r\x00\n\x00", "", "a cat"},
		{"brackets are not JSON", "p.txt", "[draft] a cat\n", "", "[draft] a cat"},
		{"a table named .txt", "p.txt", "ID\tPrompt\n1\ta cat\n", "", "1=a cat"},
		{"Excel", "p.CSV", "\ufeffMy study;;\r\n;;\r\nID;PROMPT;Notes\r\n007;a cat, a dog;x\r\n;;\r\n8;\"a cup;\na \"\"mug\"\"\";\r\n", "", "007=a cat, a dog|8=a cup;\na \"mug\""},
		{"a title like a header", "p.csv", "Prompts\nid,text\n1,a cat\n", "", "1=a cat"},
		{"a title over one column", "p.csv", "Prompts\n\nprompt\na cat, a dog\n", "", "a cat, a dog"},
		{"one column, with a header's word in a row", "p.csv", "prompt\na cat\na sign, text, a pole\n", "", "a cat|a sign, text, a pole"},
		{"Excel's hint", "p.csv", "sep=|\nprompt|id\na cat|1\n", "", "1=a cat"},
		{"no header", "p.csv", "a cat\na dog, a cup\na mug\n", "", "a cat|a dog, a cup|a mug"},
		{"an inch mark", "p.tsv", "prompt\tid\na 27\" monitor\t1\n", "", "1=a 27\" monitor"},
		{"a quote at the start", "p.tsv", "id\tprompt\n1\t\"Open\" sign\n2\ta cat\n", "", "1=\"Open\" sign|2=a cat"},
		{"spaces after commas", "p.csv", "id, prompt, n\n1, \"a cat, a dog\", 2\n", "", "1=a cat, a dog"},
		{"prompt wins", "p.csv", "negative_prompt,description,prompt\nx,y,a cat\n", "", "a cat"},
		{"a lone column, by name", "p.csv", "name\na cat\n", "name", "a cat"},
		{"by name", "p.csv", "Title\nEnglish Text;German\na cat;Katze\n", "english_text", "a cat"},
		{"by number", "p.csv", "text,caption\nx,a cat\n", "2", "a cat"},
		{"by number, with no header", "p.csv", "1;a cat\n2;a dog\n", "2", "a cat|a dog"},
		{"JSON Lines", "p.jsonl", "\ufeff{\"ID\": 12345678, \"Prompt\": \"a cat\"}\r\n// a note\r\n\"a dog\"\r\n{\"prompt\": null}\n", "", "12345678=a cat|a dog"},
		{"one record with objects", "p.jsonl", `{"prompt": "a cat", "objects": []}`, "", "a cat"},
		{"a JSON list", "p.json", "[\n\"a cat\",\n{\"text\": \"a dog\"},\n]", "", "a cat|a dog"},
		{"a wrapped list", "p.json", `{"prompts": ["a cat", "a dog"]}`, "", "a cat|a dog"},
	} {
		list, err := read(t, c.name, c.content, c.column)
		if err != nil {
			t.Errorf("%s: %v", c.about, err)
			continue
		}
		var got []string
		for _, p := range list.Prompts {
			got = append(got, strings.TrimPrefix(p.ID+"="+p.Text, "="))
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestWhatCannotBeReadIsRefusedWithARemedy(t *testing.T) {
	for _, c := range []struct{ name, content, column, want string }{
		{"p.txt", " \n\n", "", "no prompts"},
		{"p.csv", "id,prompt\n", "", "no prompts"},
		{"p.csv", "text,caption\na,b\n", "", "--column"},
		{"p.csv", "a,b\nc,d\n", "", `--column one of "a", "b"`},
		{"p.csv", "id\nkitchen_1\nkitchen_2\n", "", `--column one of "id"`},
		{"p.csv", "File Name\na.glb\n", "", `--column one of "File Name"`},
		{"p.csv", "id,idea\n1,a cat, a dog\n2,a cup, a mug, a jug\n", "", `--column one of "id", "idea"`},
		{"p.csv", "My study\nno.\n1\n2\n3\n", "", `numbers such as "1"`},
		{"p.csv", "id,prompt\n007,a cat\n", "1", `numbers such as "007"`},
		{"p.txt", "id\n1\n2\n", "", `numbers such as "1"`},
		{"p.csv", "id,prompt\n1,a cat\n", "promt", `no column "promt"`},
		{"p.csv", "id,prompt\n1,\"a cat\n2,a dog\n", "", "line 2: a quote is left open"},
		{"p.csv", "prompt,id\na cat, a dog,1\n", "", "line 2: it has 3 cells"},
		{"p.jsonl", "{\"prompt\": \"a cat\"}\n{\"prompt\": \n", "", "line 2"},
		{"p.jsonl", "{\"prompt\": 7}\n", "", "not a prompt"},
		{"p.xlsx", "PK", "", "save it as CSV"},
	} {
		if _, err := read(t, c.name, c.content, c.column); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.content, err, c.want)
		}
	}
}

func TestACodeFenceIsNoPrompt(t *testing.T) {
	list, err := read(t, "p.csv", "```csv\nprompt\na cat\n```\n", "")
	if err != nil || len(list.Prompts) != 1 || list.Prompts[0].Text != "a cat" {
		t.Errorf("got %+v, %v", list, err)
	}
}

func TestARowWithNoPromptIsToldOf(t *testing.T) {
	list, err := read(t, "p.csv", "id,prompt\n1,a cat\n2,\n", "")
	if err != nil || len(list.Warnings) != 1 || !strings.Contains(list.Warnings[0], "line 3") {
		t.Errorf("got %+v, %v", list, err)
	}
}

func TestAFirstRowThatMayBeAHeaderIsToldOf(t *testing.T) {
	for content, want := range map[string]int{"Beschreibung\na cat\n": 1, "cat\ndog\n": 0, "a cat\ndog\n": 0} {
		if list, err := read(t, "p.csv", content, ""); err != nil || len(list.Prompts) != 2 || len(list.Warnings) != want {
			t.Errorf("%q: got %+v, %v; want %d warnings", content, list, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("p.csv", "Title\nid;prompt\n1;\"a\n", "2")
	f.Add("p.tsv", "sep=\"\n\"a\" b\tc\n", "")
	f.Add("p.jsonl", "{\"prompt\": [null, {}]}", "")
	f.Fuzz(func(t *testing.T, name, text, column string) {
		if list, err := Parse(name, text, column); err == nil && len(list.Prompts) == 0 || err != nil && !errors.Is(err, fault.ErrInput) {
			t.Errorf("got %+v, %v", list, err)
		}
	})
}
