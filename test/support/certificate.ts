/** A self-signed certificate for loopback, which is also its own authority. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";

export function makeCertificate(folder, names = "DNS:localhost,IP:127.0.0.1") {
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const subject = [
    "-subj",
    `/CN=${names.replace(/\W/g, "-")}`,
    "-addext",
    `subjectAltName=${names}`,
  ];
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", ...subject];
  execFileSync("openssl", [...request, "-out", cert, "-keyout", key], { stdio: "pipe" });
  return { cert, key };
}
