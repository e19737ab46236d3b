package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type arguments = map[string]any

func TestAnMCPClientMakesAndEditsAScene(t *testing.T) {
	outside := t.TempDir()
	root := filepath.Join(outside, "scenes")
	server := exec.Command("setpiece", "mcp", root, "--offline", "--cache", t.TempDir()) // TestMain has put it on the PATH
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	call := func(tool string, args arguments, failure bool, want string, pictures int) {
		t.Helper()
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError != failure || !strings.Contains(text, want) || len(result.Content)-1 != pictures {
			t.Errorf("%s %v: got %d pictures and %.600s\nwant %s", tool, args, len(result.Content)-1, text, want)
		}
	}
	graph := func(text string) (g arguments) {
		if err := json.Unmarshal([]byte(text), &g); err != nil {
			t.Fatal(err)
		}
		return g
	}

	call("make", arguments{"scene": "tea", "text": "a mug on a table next to a chair"}, false, "mug rests on table", 1)
	call("edit", arguments{"scene": "tea", "text": "put the mug on the chair"}, false, "mug rests on chair: seat", 1)
	call("edit", arguments{"scene": "tea", "undo": true}, false, "mug rests on table", 1)
	call("edit", arguments{"scene": "tea", "redo": true}, false, "mug rests on chair: seat", 1)
	call("edit", arguments{"scene": "tea", "operations": []arguments{{"op": "remove", "things": []string{"chair"}}}}, false, "mug rests on ground", 1)
	call("edit", arguments{"scene": "tea", "operations": []arguments{{"op": "remov"}}}, true, "did you mean", 0)
	call("edit", arguments{"scene": "tea", "restore": 1}, false, `"version":1`, 1)
	call("set_pose", arguments{"scene": "tea", "id": "mug", "position": []float64{3, 1, 0.4}, "yaw": 90, "pin": true}, false, `"position":[3,1,0],"yaw":90`, 1)
	call("set_pose", arguments{"scene": "tea", "id": "mgu"}, true, "did you mean", 0)
	call("read_graph", arguments{"scene": "tea"}, false, `"pose":{"position":[3,1,`, 0)
	call("set_light", arguments{"scene": "tea", "light": arguments{"time": "dusk"}}, false, `"ok":`, 1)
	call("set_light", arguments{"scene": "tea", "light": arguments{"time": "dsuk"}}, true, "did you mean", 0)
	call("set_camera", arguments{"scene": "tea", "camera": arguments{"shot": "close-up", "subject": "mug"}}, false, `"ok":`, 1)
	call("read_graph", arguments{"scene": "tea"}, false, `"time":"dusk"`, 0)
	call("read_graph", arguments{"scene": "tea"}, false, `"shot":"close-up"`, 0)
	call("list_scenes", arguments{}, false, `"prompt":"a mug on a table next to a chair"`, 0)
	call("variants", arguments{"scene": "tea", "count": 2, "seed": 7}, false, `"seed":8`, 1)
	call("variants", arguments{"text": "a mug", "count": 99}, true, "out of range", 0)
	call("places", arguments{}, false, `"classroom"`, 0)
	call("places", arguments{"name": "classroom"}, false, `"groups":[[`, 0)
	call("places", arguments{"name": "clasroom"}, true, "did you mean", 0)
	call("check", arguments{"scene": "tea"}, false, `"marks":["mug"`, 3)
	call("export", arguments{"scene": "tea", "to": "obj"}, false, "scene.obj", 0)
	call("search_assets", arguments{"name": "chair"}, false, `"source"`, 0)
	call("operation_schema", arguments{}, false, "resize-room", 0)
	call("graph_schema", arguments{}, false, "leaning-on", 0)
	call("make", arguments{"scene": "up", "graph": graph(`{"objects": [{"id": "mug", "name": "mug", "pose": {"position": [0, 0, 1]}}]}`)}, false, "mug floats", 1)
	call("make", arguments{"scene": "bad", "graph": graph(`{"objects": [{"id": "mug", "name": "mug"}], "relations": [{"subject": "mug", "type": "on", "target": "mgu"}]}`)}, true, "relations[0].target", 0)

	// Nothing outside the folder can be reached.
	if err := os.Rename(filepath.Join(root, "up", "scene.glb"), filepath.Join(outside, "secret.glb")); err != nil {
		t.Fatal(err)
	}
	names := []string{"../out", filepath.Join(outside, "out"), ".", ""}
	if os.Symlink(outside, filepath.Join(root, "link")) == nil {
		names = append(names, "link/out")
	}
	for _, name := range names {
		call("make", arguments{"scene": name, "text": "a mug"}, true, "scene: ", 0)
	}
	call("make", arguments{"scene": "spy", "graph": graph(`{"objects": [{"id": "a", "name": "a", "asset": "../secret.glb"}]}`)}, true, "not a file inside", 0)
	if entries, _ := os.ReadDir(outside); len(entries) != 2 {
		t.Errorf("the server wrote outside its folder: %v", entries)
	}
}
