package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/models"
)

// openModel loads the model file at path, or the named shipped model if path is empty.
func openModel(path, shipped string) (*model.Model, error) {
	if path == "" {
		return models.Load(shipped)
	}
	file, err := readUpTo(path, model.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	m, err := model.Load(file, catalog.All())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// newModel makes the unfitted model of a built-in recipe or a recipe file, with the changes of --set.
func newModel(recipe string, changes []string) (*model.Model, error) {
	text, err := models.Recipe(recipe)
	if err != nil {
		text, err = readUpTo(recipe, model.MaxRecipeBytes)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor one of the recipes %s", recipe, strings.Join(models.Recipes(), ", "))
	} else if err != nil {
		return nil, err
	}
	steps, err := model.ParseRecipe(text)
	for i := 0; err == nil && i < len(changes); i++ {
		steps, err = steps.With(changes[i])
	}
	var m *model.Model
	if err == nil {
		m, err = model.New(strings.TrimSuffix(filepath.Base(recipe), filepath.Ext(recipe)), steps, catalog.All())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", recipe, err)
	}
	return m, nil
}

// readUpTo reads a whole file, but refuses one that is too large before taking memory for it.
func readUpTo(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > limit {
		return nil, fmt.Errorf("%s has %d bytes, and the limit is %d", path, info.Size(), limit)
	}
	return os.ReadFile(path)
}
