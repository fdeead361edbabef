package browser

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
)

const pictureWidth = 640

// shrink divides a JPEG's sides by the smallest whole number that makes it fit pictureWidth.
func shrink(picture []byte) ([]byte, error) {
	decoded, err := jpeg.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	full, ok := decoded.(*image.YCbCr)
	if !ok {
		return picture, nil
	}
	n := (full.Rect.Dx() + pictureWidth - 1) / pictureWidth
	small := image.NewYCbCr(image.Rect(0, 0, full.Rect.Dx()/n, full.Rect.Dy()/n), image.YCbCrSubsampleRatio420)
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			light := 0
			for i := range n * n {
				light += int(full.Y[full.YOffset(x*n+i%n, y*n+i/n)])
			}
			small.Y[small.YOffset(x, y)] = uint8(light / (n * n)) //nolint:gosec // a mean of bytes
			from, to := full.COffset(x*n+n/2, y*n+n/2), small.COffset(x, y)
			small.Cb[to], small.Cr[to] = full.Cb[from], full.Cr[from]
		}
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, small, &jpeg.Options{Quality: 70})
	return encoded.Bytes(), err
}

// Picture gives a JPEG of what the tab shows, at most 640 pixels wide.
func (b *Browser) Picture(ctx context.Context, id TabID) ([]byte, error) {
	if err := b.withTab(id, b.keepAwake); err != nil {
		return nil, err
	}
	// Chromium can scale a picture itself, but only by resizing the page for a moment, which the person would see.
	shot, err := b.sendToTabAndWait(ctx, id, "Page.captureScreenshot", object{"format": "jpeg", "quality": 85, "optimizeForSpeed": true})
	if err != nil {
		return nil, fmt.Errorf("cannot picture the page: %w", err)
	}
	full, err := base64.StdEncoding.DecodeString(shot.Get("data").Str)
	if err != nil {
		return nil, err
	}
	return shrink(full)
}
