package llm

import "testing"

func FuzzReply(f *testing.F) {
	type answer struct {
		Kind  string `json:"kind" jsonschema:"enum=a,enum=b"`
		Items []struct {
			N *int `json:"n"`
		} `json:"items"`
	}
	schema := strictSchema[answer]()
	f.Add("<think>x</think>```json\n{\"kind\": \"a\", \"items\": [{\"n\": 1},]}\n```")
	f.Fuzz(func(t *testing.T, reply string) {
		if got, err := accept[answer](reply, schema, nil); err == nil && (got.Kind != "a" && got.Kind != "b" || got.Items == nil) {
			t.Errorf("accepted %+v", got)
		}
	})
}
