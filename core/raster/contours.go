package raster

import "image"

// Contours returns the borders of the ink of a binary image, outer ones and
// those of holes. Each is a closed chain of ink pixels that touch by sides or
// corners, walked with the ink on the right.
func (g *Gray) Contours() [][]image.Point {
	const walked = 1 // an ink pixel whose left side is on a contour already found
	padded := g.Crop(g.Bounds().Inset(-1))
	pix, w := padded.Pix, padded.W
	const up = 0
	steps := [4]int{-w, 1, w, -1}
	moves := [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
	var contours [][]image.Point
	var chain []image.Point
	for _, r := range padded.Runs() {
		origin := int(r.Y)*w + int(r.Left)
		if pix[origin] == walked {
			continue
		}
		at, heading, p := origin, up, image.Pt(int(r.Left)-1, int(r.Y)-1)
		chain = chain[len(chain):] // contours share backing arrays
		for {
			if heading == up {
				pix[at] = walked
			}
			left, ahead := (heading+3)&3, at+steps[heading&3]
			switch {
			case pix[ahead+steps[left]] < 128:
				chain = append(chain, p)
				at, p, heading = ahead+steps[left], p.Add(moves[heading&3]).Add(moves[left]), left
			case pix[ahead] < 128:
				chain = append(chain, p)
				at, p = ahead, p.Add(moves[heading&3])
			default:
				heading = (heading + 1) & 3
			}
			if at == origin && heading == up {
				break
			}
		}
		if len(chain) == 0 {
			chain = append(chain, p)
		}
		contours = append(contours, chain[:len(chain):len(chain)])
	}
	return contours
}
