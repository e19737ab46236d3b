package texture

import (
	"encoding/hex"
	"math"

	"setpiece/geom"
)

// ParseHex reads an sRGB colour that is written as rrggbb or rgb.
func ParseHex(digits string) (rgb [3]byte, ok bool) {
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) != len(rgb) {
		return rgb, false
	}
	return [3]byte(channels), true
}

// Linear converts an sRGB channel, from 0 to 1, to linear light.
func Linear(c float64) float64 {
	if c <= 0.04045 {
		return c / 12.92
	}
	return math.Pow((c+0.055)/1.055, 2.4)
}

// SRGB is the inverse of Linear.
func SRGB(c float64) float64 {
	if c <= 0.0031308 {
		return c * 12.92
	}
	return 1.055*math.Pow(c, 1/2.4) - 0.055
}

// Tint returns t with its colours multiplied by a linear one, whose channels are from 0 to 1.
func Tint(t *geom.Texture, by [3]float64) (*geom.Texture, error) {
	img, err := Decode(t.Data)
	if err != nil {
		return nil, err
	}
	pixels := Fit(img, maxSide)
	for channel, factor := range by {
		var table [256]uint8
		for v := range table {
			table[v] = uint8(math.Round(255 * SRGB(factor*Linear(float64(v)/255))))
		}
		for i := channel; i < len(pixels.Pix); i += 4 {
			pixels.Pix[i] = table[pixels.Pix[i]]
		}
	}
	return Replace(t, pixels), nil
}
