// Package store writes the command's files. A file is replaced whole or not at all, by one
// writer at a time, and never when it is an input or something that Ductus did not write.
// It imports gallery, and nothing else of Ductus.
package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is an output of a command.
type File struct {
	Path   string
	Kind   Kind     // what may be replaced; nil replaces nothing
	Inputs []string // the files that the command reads
}

// Check tells whether Write would be allowed, so that a long job can fail before it starts.
func (f File) Check() error {
	info, err := os.Stat(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(f.Path)); err != nil {
			return fmt.Errorf("cannot write %s: there is no folder %s", f.Path, filepath.Dir(f.Path))
		}
		return nil
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a folder or a device", f.Path)
	}
	for _, input := range f.Inputs {
		if inputInfo, err := os.Stat(input); err == nil && os.SameFile(info, inputInfo) {
			return fmt.Errorf("will not overwrite %s: it is an input of this command", f.Path)
		}
	}
	if info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("will not overwrite %s: it is read-only", f.Path)
	}
	if info.Size() == 0 { // as mktemp leaves it: there is nothing to lose
		return nil
	}
	head, err := readHead(f.Path)
	if err == nil && (f.Kind == nil || !f.Kind(head)) {
		return fmt.Errorf("will not overwrite %s: it is not a file of this kind from Ductus; choose another name", f.Path)
	}
	return err
}

// Write gives the file what fill writes. After an error or a crash the old content is intact.
func (f File) Write(fill func(io.Writer) error) error {
	return f.locked(func(path string) error { return replace(path, fill) })
}

// WriteBytes is Write for content that is already in memory.
func (f File) WriteBytes(content []byte) error {
	return f.Write(func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// locked runs change while no other Ductus process writes the file. It passes the path with
// links resolved, so that every name of the file takes one lock and a link stays a link.
func (f File) locked(change func(path string) error) error {
	if err := f.Check(); err != nil {
		return err
	}
	path := f.Path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	unlock, err := lock(beside(path, "lock"))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Path, err)
	}
	defer unlock()
	return change(path)
}

// replace renames a complete, synced copy over the file. The caller holds the lock, so the
// copy can have a fixed name, and one that a killed writer left behind is cleared by the next.
func replace(path string, fill func(io.Writer) error) (err error) {
	partial := beside(path, "partial")
	_ = os.Remove(partial)
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return unwritten(path, err)
	}
	defer func() {
		if err != nil {
			_, _ = file.Close(), os.Remove(partial)
			err = unwritten(path, err)
		}
	}()
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // memory cards have no permissions
	}
	if err := fillAndSync(file, fill); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	if err := os.Rename(partial, path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system syncs folders
	}
	return nil
}

func fillAndSync(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 256<<10)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return file.Sync()
}

func unwritten(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Op == "write" {
		err = pathError.Err // its path is that of the hidden copy
	}
	return fmt.Errorf("cannot write %s, which is left as it was: %w", path, err)
}

func beside(path, role string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".ductus-"+role)
}
