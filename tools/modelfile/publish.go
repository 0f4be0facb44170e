package modelfile

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/ductus-project/ductus/models"
	"github.com/ductus-project/ductus/wasm/engine"
)

const extension = ".safetensors"

// Published gives the files of a site's models folder, by name: the shipped ones and the user's own.
func Published(own []string) (map[string][]byte, error) {
	published := map[string][]byte{}
	shipped, _ := fs.Glob(models.Files, "*"+extension) // only a bad pattern fails
	for _, name := range shipped {
		published[name], _ = models.Files.ReadFile(name) // it was just listed
	}
	origin := map[string]string{}
	for _, path := range own {
		m, file, err := Read(path, engine.MaxModelBytes)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(path), extension) + extension
		replaces := engine.Role(m) + extension
		if published[name] != nil && origin[name] == "" && name != replaces {
			return nil, fmt.Errorf("%s has the name of a shipped model of another kind: rename it", path)
		}
		names := []string{name}
		if !m.Classifies() && replaces != name && replaces != extension {
			names = append(names, replaces)
		}
		for _, name := range names {
			if origin[name] != "" {
				return nil, fmt.Errorf("%s and %s would both be published as models/%s", origin[name], path, name)
			}
			published[name], origin[name] = file, path
		}
	}
	return published, nil
}
