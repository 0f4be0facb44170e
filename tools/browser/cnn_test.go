package browser

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/ductus-project/ductus/core/catalog"
	"github.com/ductus-project/ductus/core/model"
	"github.com/ductus-project/ductus/core/nn"
	"github.com/ductus-project/ductus/core/nn/fit"
)

// writeRandomResNet saves what import would make of an untrained ResNet-18, up to its second layer.
func writeRandomResNet(path string) error {
	text, err := os.ReadFile("../../core/pretrained/nets/resnet18.net")
	if err != nil {
		return err
	}
	layers, err := nn.Parse(string(text))
	if err != nil {
		return err
	}
	if layers, err = layers.Until("layer2"); err != nil {
		return err
	}
	m, err := model.New("", model.Recipe{{Stage: "cnn", Settings: []model.Setting{{Name: "layer", Value: "layer2"}}}}, catalog.All())
	if err != nil {
		return err
	}
	reflect.ValueOf(m.Chain[0].Stage).Elem().FieldByName("Weights").Set(reflect.ValueOf(fit.NewState(layers, 1).Weights()))
	file, err := m.Save(model.Float32)
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o600)
}

func TestAnInt8ResNetGivesTheCommandsTopLabel(t *testing.T) {
	dir := t.TempDir()
	set, questioned := smallSet(t, dir)
	net, exact, small := filepath.Join(dir, "net"), filepath.Join(dir, "exact"), filepath.Join(dir, "small")
	if err := writeRandomResNet(net); err != nil {
		t.Fatal(err)
	}
	command[any](t, "train", "--no-cache", "--recipe", "cnn-features", "--set", "texture.width=224", "--weights", net, "--out", exact, set)
	command[any](t, "quantize", "--out", small, exact)
	u := embed(t, dir)
	for w, want := range command[predicted](t, append([]string{"predict", "--model", small}, questioned...)...) {
		got := ask[predicted](u, `async (name) => (window.ductus ??= await open({ workers: 1 })).predict(await file(name), { model: "files/small" })`, fmt.Sprint(w, ".png"))
		if got.Labels[0].Label != want.Labels[0].Label || math.Abs(got.Labels[0].Score-want.Labels[0].Score) > 0.02 {
			t.Errorf("the browser gives %v, and the command %v", got, want)
		}
	}
}
