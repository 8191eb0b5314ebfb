module probe.invalid/library

go 1.24
