// Package samplemedia has a picture and a voice note for the demo and for tests.
package samplemedia

import (
	"bytes"
	_ "embed"
	"image"
	"image/color"
	"image/png"
	"math"
)

// VoiceNote is Ogg Opus, as WhatsApp's are. espeak-ng speaks VoiceNoteText in it.
//
//go:embed voice.ogg
var VoiceNote []byte

// VoiceNoteText and VoiceNoteSeconds describe VoiceNote.
const (
	VoiceNoteText    = "Hello everyone. The meeting is on Tuesday at six, in the library."
	VoiceNoteSeconds = 5
)

// PictureWidth is that of Picture, in pixels.
const PictureWidth = 320

// Picture draws hills under a sun, as a PNG.
func Picture() []byte {
	const height = 208
	picture := image.NewRGBA(image.Rect(0, 0, PictureWidth, height))
	hills := []color.RGBA{{143, 184, 176, 255}, {79, 143, 126, 255}, {34, 94, 80, 255}}
	for y := range height {
		for x := range PictureWidth {
			colour := color.RGBA{uint8(170 + y*2/5), 215, uint8(240 - y/3), 255}
			if math.Hypot(float64(x-235), float64(y-62)) < 24 {
				colour = color.RGBA{255, 238, 170, 255}
			}
			for i, hill := range hills {
				if depth := float64(i); float64(y) > 110+32*depth+16*math.Sin(float64(x)/(34+14*depth)+2*depth) {
					colour = hill
				}
			}
			picture.SetRGBA(x, y, colour)
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err) // A buffer takes every write.
	}
	return encoded.Bytes()
}
