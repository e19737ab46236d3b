package texture

import (
	"encoding/hex"
	"math"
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
