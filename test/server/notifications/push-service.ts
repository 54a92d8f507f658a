/** A push service on loopback. It checks each message's signature, and decrypts it as RFC 8291 says. */
import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export async function startPushService() {
  const browsers = new Map();
  const server = createServer(async (request, response) => {
    const browser = browsers.get(request.url);
    const message = decrypt(await buffer(request), browser);
    const [status, headers] = browser.answers.shift() ?? [201];
    browser.requests.push({ status, message, headers: request.headers, signer: signerOf(request) });
    response.writeHead(status, headers).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;

  /** `answers` are the statuses and headers with which its first messages are answered. */
  function newBrowser(answers = []) {
    const [key, auth, path] = [createECDH("prime256v1"), randomBytes(16), `/${browsers.size}`];
    const keys = { p256dh: key.generateKeys("base64url"), auth: auth.toString("base64url") };
    const browser = {
      ...{ key, auth, answers, requests: [] },
      subscription: { endpoint: origin + path, expirationTime: null, keys },
      delivered: () =>
        browser.requests.filter(({ status }) => status === 201).map(({ message }) => message),
    };
    browsers.set(path, browser);
    return browser;
  }
  return { origin, newBrowser };
}

function decrypt(body, { key, auth }) {
  const [salt, senderKey] = [body.subarray(0, 16), body.subarray(21, 21 + body[20])];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), key.getPublicKey(), senderKey]);
  const secret = Buffer.from(hkdfSync("sha256", key.computeSecret(senderKey), auth, info, 32));
  const derive = (what, length) =>
    Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${what}\0`, length));
  const decipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12));
  decipher.setAuthTag(body.subarray(-16));
  const padded = Buffer.concat([
    decipher.update(body.subarray(21 + body[20], -16)),
    decipher.final(),
  ]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

/** The public key that signed the request, or null. */
function signerOf({ headers }) {
  const [, signed, signature, publicKey] = /^vapid t=(.+)\.(.+), k=(.+)$/.exec(
    headers.authorization,
  );
  const point = Buffer.from(publicKey, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((part) =>
    part.toString("base64url"),
  );
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const isValid = verify(
    "sha256",
    Buffer.from(signed),
    { key, dsaEncoding: "ieee-p1363" },
    Buffer.from(signature, "base64url"),
  );
  return isValid ? publicKey : null;
}
