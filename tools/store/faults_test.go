//go:build unix

package store

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/ductus-project/ductus/core/gallery"
)

const (
	galleryPath = "known.ductus"
	batchPages  = 3
)

// addBatch adds the pages of one writer. A rewrite also changes an old page, so that it cannot be an append.
func addBatch(batch int, rewrite bool) error {
	return UpdateGallery(galleryPath, func(g *gallery.Gallery) error {
		if rewrite && len(g.Pages()) > 0 {
			g.Pages()[0].Note = fmt.Sprint("changed with ", batch)
		}
		for i := range batchPages {
			ink := gallery.NewPart(bytes.Repeat([]byte{byte(batch)}, 3000))
			if _, err := g.Add(&gallery.Page{ID: fmt.Sprintf("%x%x", batch, i), Writer: strconv.Itoa(batch), Ink: ink}); err != nil {
				return err
			}
		}
		return nil
	})
}

// batches checks every byte of the gallery and that each batch is whole, and lists them.
func batches() ([]int, error) {
	g, err := OpenGallery(galleryPath)
	if err != nil {
		return nil, err
	}
	defer g.Close()
	var found []int
	for pages := range slices.Chunk(g.Pages(), batchPages) {
		batch, _ := strconv.Atoi(pages[0].Writer)
		if len(pages) < batchPages || pages[batchPages-1].Writer != pages[0].Writer {
			return nil, fmt.Errorf("batch %d is not whole", batch)
		}
		found = append(found, batch)
	}
	return found, g.Write(io.Discard)
}

// TestMain makes this program a writer when the tests start it as one. It adds batches,
// and prints the number of each once it is stored.
func TestMain(m *testing.M) {
	var first, count int
	var room syscall.Rlimit
	if _, err := fmt.Sscan(os.Getenv("STORE_TEST_WRITER"), &first, &count, &room.Cur); err != nil {
		os.Exit(m.Run())
	}
	if room.Max = room.Cur; room.Cur > 0 && syscall.Setrlimit(syscall.RLIMIT_FSIZE, &room) != nil {
		os.Exit(2)
	}
	fmt.Println("ready")
	for batch := first; batch < first+count; batch++ {
		if err := addBatch(batch, batch%2 == 1); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		fmt.Println(batch)
	}
}

// writer prepares a process that adds batches, in files of at most room bytes if that is not 0.
func writer(t *testing.T, first, count int, room int64) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), fmt.Sprint("STORE_TEST_WRITER=", first, " ", count, " ", room))
	return cmd
}

func TestKilledWritersLeaveTheOldGalleryOrTheNew(t *testing.T) {
	t.Chdir(t.TempDir())
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 100 {
		if round%10 == 0 { // keeps the rewrites short
			if _ = os.Remove(galleryPath); addBatch(0, false) != nil {
				t.Fatal("cannot start a gallery")
			}
		}
		finished, err := batches()
		if err != nil {
			t.Fatal(err)
		}
		next := 1000*(round+1) + round%2
		cmd := writer(t, next, 900, 0)
		out, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("cannot start a writer", err)
		}
		said := bufio.NewScanner(out)
		said.Scan()
		time.Sleep(time.Duration(rng.IntN(10_000)) * time.Microsecond)
		_ = cmd.Process.Kill()
		for ; said.Scan(); next++ {
			finished = append(finished, next)
		}
		_ = cmd.Wait()
		if got, err := batches(); err != nil || !slices.Equal(got, finished) && !slices.Equal(got, append(finished, next)) {
			t.Fatalf("round %d: the gallery has %v (%v), and %v were finished", round, got, err, finished)
		}
	}
	if err := addBatch(1, true); err != nil {
		t.Fatal(err)
	}
	expectOnly(t, galleryPath)
}

// A limit on the size of files fails a write part of the way, as a full disk does.
func TestAFullDiskLosesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := addBatch(0, false); err != nil {
		t.Fatal(err)
	}
	before, err := os.ReadFile(galleryPath)
	if err != nil {
		t.Fatal(err)
	}
	for _, batch := range []int{1, 2} { // a rewrite and an append
		for _, room := range []int{10, len(before), len(before) + 1, len(before) + 7000} {
			if said, err := writer(t, batch, 1, int64(room)).Output(); err == nil || !strings.Contains(string(said), "left as it was") {
				t.Errorf("with room for %d bytes: %s (%v)", room, said, err)
			}
			expectFile(t, galleryPath, string(before))
			expectOnly(t, galleryPath)
		}
	}
}

func TestWritersAtOnceLoseNothingAndReadersSeeWholeGalleries(t *testing.T) {
	t.Chdir(t.TempDir())
	const writers, each = 4, 10
	var running sync.WaitGroup
	for i := range writers {
		cmd := writer(t, 100*(i+1), each, 0)
		running.Go(func() {
			if said, err := cmd.Output(); err != nil {
				t.Errorf("%s: %v", said, err)
			}
		})
	}
	for range 50 {
		if _, err := batches(); err != nil && !strings.Contains(err.Error(), "there is no gallery") {
			t.Errorf("a reader got %v", err)
		}
		time.Sleep(2 * time.Millisecond)
	}
	running.Wait()
	if got, err := batches(); err != nil || len(got) != writers*each {
		t.Errorf("the gallery has %v (%v)", got, err)
	}
	expectOnly(t, galleryPath)
}
