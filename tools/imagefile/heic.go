package imagefile

import (
	"io"
	"sync"

	"github.com/gen2brain/heic"

	"github.com/ductus-project/ductus/core/raster"
	"github.com/ductus-project/ductus/core/scan"
)

// heicTurn lets one file decode at a time: the library gives all its instances one name.
var heicTurn sync.Mutex

// decodeHEIC runs libheif, which applies the file's rotation and mirroring itself.
func decodeHEIC(file *io.SectionReader) (*raster.Gray, error) {
	heicTurn.Lock()
	defer heicTurn.Unlock()
	return scan.Codec{Config: heic.DecodeConfig, Decode: heic.Decode}.Gray(file)
}
