package standin

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"mime"
	"os"
	"path"
	"strings"
)

// File is a message's attachment. Its bytes are those of Path, or else Data
// followed by noise from Seed up to Size: a large file takes no memory.
type File struct {
	Name     string `json:"name,omitempty"`
	MimeType string `json:"mimeType,omitempty"`
	Data     []byte `json:"data,omitempty"`
	Path     string `json:"path,omitempty"`
	Seed     uint64 `json:"seed,omitempty"`
	Size     int64  `json:"size,omitempty"`

	Digest []byte `json:"digest,omitempty"` // the SHA-256, filled in by the stand-in
}

// Open streams the file's bytes.
func (f File) Open() (io.ReadCloser, error) {
	if f.Path != "" {
		return os.Open(f.Path)
	}
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], f.Seed)
	noise := io.LimitReader(rand.NewChaCha8(seed), f.Size-int64(len(f.Data)))
	return io.NopCloser(io.MultiReader(bytes.NewReader(f.Data), noise)), nil
}

// SHA256 is the digest of the file's bytes, in hex.
func (f File) SHA256() (string, error) {
	content, err := f.Open()
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	_, err = io.Copy(digest, content)
	return hex.EncodeToString(digest.Sum(nil)), errors.Join(err, content.Close())
}

// completeFile fills in what a scenario left out of the file of a message of this kind.
func completeFile(given *File, kind string, seed uint64) (*File, error) {
	var sample File
	switch kind {
	case KindImage, KindSticker:
		sample = File{MimeType: "image/jpeg"}
	case KindVideo:
		sample = File{MimeType: "video/mp4", Data: []byte("\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom"), Size: 48_000}
	case KindVoice, KindAudio:
		header := "OggS\x00\x02" + strings.Repeat("\x00", 20) + "\x01\x13OpusHead"
		sample = File{MimeType: "audio/ogg; codecs=opus", Data: []byte(header), Size: 9_000}
	case KindDocument:
		sample = File{Name: "document.pdf", MimeType: "application/octet-stream", Size: 4_000}
	default:
		return nil, nil
	}
	var file File
	if given != nil {
		file = *given
	}
	file.Name = cmp.Or(file.Name, sample.Name)
	file.MimeType = cmp.Or(file.MimeType, mime.TypeByExtension(path.Ext(file.Name)), sample.MimeType)
	switch {
	case file.Path != "":
		info, err := os.Stat(file.Path)
		if err != nil {
			return nil, err
		}
		file.Size = info.Size()
	case file.Data != nil:
	case file.MimeType == "application/pdf":
		file.Data = PDF(fmt.Sprint("Document ", seed))
	case kind == KindImage || kind == KindSticker:
		var err error
		if file.Data, err = picture(seed, 240, 180); err != nil {
			return nil, err
		}
	default:
		file.Data, file.Seed, file.Size = sample.Data, cmp.Or(file.Seed, seed), cmp.Or(file.Size, sample.Size)
	}
	file.Size = max(file.Size, int64(len(file.Data)))
	digest, err := file.SHA256()
	if err == nil {
		file.Digest, err = hex.DecodeString(digest)
	}
	return &file, err
}

// picture is a JPEG of a gradient that differs from seed to seed.
func picture(seed uint64, width, height int) ([]byte, error) {
	tint := rand.New(rand.NewPCG(seed, 1)).Uint32()
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			canvas.SetRGBA(x, y, color.RGBA{
				R: uint8(tint)/2 + uint8(x*127/width), G: uint8(tint>>8)/2 + uint8(y*127/height), B: uint8(tint >> 16), A: 255,
			})
		}
	}
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, canvas, nil)
	return encoded.Bytes(), err
}

// PDF is a valid one-page document that shows a line of ASCII text.
func PDF(line string) []byte {
	content := fmt.Sprintf("BT /F1 18 Tf 72 720 Td <%x> Tj ET", line)
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
		fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content),
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
	}
	body := []byte("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	index := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index = fmt.Appendf(index, "%010d 00000 n \n", len(body))
		body = fmt.Appendf(body, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(body, "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, len(body))
}
