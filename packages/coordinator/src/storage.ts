/** A full disk or a folder that cannot be written: the user's to mend, and no fault of a runner. */
import { tmpdir } from "node:os";
import { relative, resolve, sep } from "node:path";
import { InputError } from "@tare/protocol/errors";
import { cacheDir } from "./paths.ts";

const FULL: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is larger than this system allows",
};
const REFUSED: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "not permitted",
  EROFS: "the file system is read-only",
  ENOTDIR: "a part of the path is a file",
  EISDIR: "it is a folder",
};

export class StorageError extends InputError {
  override name = "StorageError";
}

export function isWithin(dir: string, path: string): boolean {
  return `${resolve(path)}${sep}`.startsWith(`${resolve(dir)}${sep}`);
}

function elsewhere(path: string): string {
  if (isWithin(cacheDir(), path)) return "set TARE_CACHE_DIR to another folder";
  const isScratch = /^(tare-\w{6}(\/.*)?)?$/.test(relative(tmpdir(), path));
  return isScratch ? "set TMPDIR to another folder" : "name another place";
}

/** Says where and what to do, if the file system refused. A failed `write` names no path itself. */
export function asStorageError(error: unknown, path?: string): StorageError | undefined {
  if (error instanceof StorageError) return error;
  const { code = "", syscall = "", path: own } = (error ?? {}) as NodeJS.ErrnoException;
  const where = path ?? own;
  if (FULL[code]) {
    const free = "Free some space (`tare cache prune` may help)";
    return new StorageError(
      where
        ? `${where}: cannot be written: ${FULL[code]}. ${free}, or ${elsewhere(where)}.`
        : `${FULL[code]}, under the run's folder, ${cacheDir()} or ${tmpdir()}. ${free}.`,
    );
  }
  if (!REFUSED[code] || !where || syscall.startsWith("spawn")) return undefined;
  return new StorageError(
    `${where}: cannot be used: ${REFUSED[code]}. Fix that, or ${elsewhere(where)}.`,
  );
}

/** Runs `write`, whose every failure then names `path` and a next step. */
export function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw (
      asStorageError(error, path) ??
      new StorageError(`${path}: cannot be written (${message}). Fix that, or ${elsewhere(path)}.`)
    );
  }
}
