// The build puts this in place of the two packages that libsql uses to name its prebuilt binary.
// They generate a whole process report to learn the C library, which costs half of Node's start-up.
import fs from "node:fs";

export const GLIBC = "glibc";
export const MUSL = "musl";

export function familySync(): string {
  const glibcLoaders = ["/lib64/ld-linux-x86-64.so.2", "/lib/ld-linux-aarch64.so.1", "/lib/ld-linux-armhf.so.3"];
  const muslLoaders = ["x86_64", "aarch64", "armhf"].map((cpu) => `/lib/ld-musl-${cpu}.so.1`);
  const isMusl =
    fs.existsSync("/etc/alpine-release") || (muslLoaders.some(fs.existsSync) && !glibcLoaders.some(fs.existsSync));
  return isMusl ? MUSL : GLIBC;
}

export function currentTarget(): string {
  const { platform, arch } = process;
  if (platform === "win32") return `win32-${arch}-msvc`;
  if (platform !== "linux") return `${platform}-${arch}`;
  return `linux-${arch}-${familySync() === MUSL ? "musl" : "gnu"}${arch === "arm" ? "eabihf" : ""}`;
}
