//go:build !unix

package imagefile

import "context"

func withReservedMemory(ctx context.Context) context.Context { return ctx }
