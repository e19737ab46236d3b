package blender

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"strings"

	"setpiece/blender/internal/film"
	"setpiece/internal/base/safefile"
	"setpiece/internal/picture/raster"
)

// finish turns the film of a shot into its files. The ids are those of
// the mask's values, from 1.
func finish(shot Shot, film *film.Film, look film.Look, ids []string) error {
	if shot.Picture != "" {
		if err := raster.WritePNG(shot.Picture, film.Picture(look)); err != nil {
			return err
		}
	}
	if shot.Passes == "" {
		return nil
	}
	passes, err := film.Passes()
	if err != nil {
		return fmt.Errorf("reading what Blender rendered: %w", err)
	}
	area := image.Rect(0, 0, shot.Width, shot.Height)
	normals, mask := image.NewNRGBA(area), image.NewGray16(area)
	for i, n := range passes.Normal {
		x, y := i%shot.Width, i/shot.Width
		mask.SetGray16(x, y, color.Gray16{Y: passes.Index[i]})
		normals.SetNRGBA(x, y, color.NRGBA{uint8(128 + 127*n[0]), uint8(128 + 127*n[1]), uint8(128 + 127*n[2]), 255})
	}
	camera, err := json.MarshalIndent(calibrate(shot, ids), "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(
		safefile.Write(filepath.Join(shot.Passes, "depth.npy"), npy(passes.Depth, shot.Width, shot.Height)),
		raster.WritePNG(filepath.Join(shot.Passes, "normal.png"), normals),
		raster.WritePNG(filepath.Join(shot.Passes, "mask.png"), mask),
		safefile.Write(filepath.Join(shot.Passes, "camera.json"), append(camera, '\n')),
	)
}

// A calibration is camera.json. The camera's frame is OpenCV's: x right, y down, z forward.
type calibration struct {
	Projection    string         `json:"projection"`
	Width         int            `json:"width"`
	Height        int            `json:"height"`
	Intrinsics    [3][3]float64  `json:"intrinsics"`
	WorldToCamera [4][4]float64  `json:"world_to_camera"`
	MaskValues    map[string]int `json:"mask_values"`
}

func calibrate(shot Shot, ids []string) calibration {
	cam, w, h := shot.Camera, float64(shot.Width), float64(shot.Height)
	c := calibration{Projection: "orthographic", Width: shot.Width, Height: shot.Height, MaskValues: map[string]int{}}
	focal := h / cam.Height
	if cam.Field > 0 {
		c.Projection, focal = "perspective", h/2/math.Tan(cam.Field/2)
	}
	c.Intrinsics = [3][3]float64{{focal, 0, w / 2}, {0, focal, h / 2}, {0, 0, 1}}
	r, u, f := cam.Axes()
	c.WorldToCamera = [4][4]float64{
		{r.X, r.Y, r.Z, -r.Dot(cam.Position)}, {-u.X, -u.Y, -u.Z, u.Dot(cam.Position)}, {f.X, f.Y, f.Z, -f.Dot(cam.Position)}, {0, 0, 0, 1},
	}
	for i, id := range ids {
		c.MaskValues[id] = i + 1
	}
	return c
}

// npy encodes rows of numbers in NumPy's format, whose header is padded to a multiple of 64 bytes.
func npy(values []float32, width, height int) []byte {
	const magic, size = "\x93NUMPY\x01\x00", 128
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", height, width)
	header += strings.Repeat(" ", size-len(magic)-2-len(header)-1) + "\n"
	data := append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...)
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}
