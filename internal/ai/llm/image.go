package llm

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

var errNoImage = errors.New("the reply holds no image in base64")

// Image returns a square picture of prompt as an image file, a PNG from most servers. The
// background is transparent where the model can do that. A link in place of the picture is
// not followed.
func (c *Client) Image(ctx context.Context, prompt string) ([]byte, error) {
	t := target{c.cfg.Image, "--image-model"}
	key := c.cache.key(c.cfg.BaseURL, t.model, "image", prompt)
	if picture, ok := c.cache.get(key); ok {
		c.count(Usage{Cached: 1})
		return picture, nil
	}
	call := openai.ImageRequest{Model: t.model, Prompt: prompt, Size: openai.CreateImageSize1024x1024}
	if strings.Contains(t.model, "gpt-image") {
		call.Background = "transparent" // These always answer in base64, and refuse to be asked to.
	} else {
		call.ResponseFormat = openai.CreateImageResponseFormatB64JSON
	}
	var picture []byte
	err := c.retry(ctx, func(ctx context.Context) error {
		resp, err := c.server.api(nil).CreateImage(ctx, call)
		if err != nil {
			return err
		}
		c.count(spent(resp.Usage.InputTokens, resp.Usage.OutputTokens, resp.Usage.TotalTokens))
		if len(resp.Data) == 0 {
			return errNoImage
		}
		picture, err = base64.StdEncoding.DecodeString(resp.Data[0].B64JSON)
		if err != nil || !strings.HasPrefix(http.DetectContentType(picture), "image/") {
			return errNoImage
		}
		return nil
	})
	if err != nil {
		return nil, c.explain(t, err)
	}
	c.cache.put(key, picture)
	return picture, nil
}
