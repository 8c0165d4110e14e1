import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";

/** One DER element of less than 256 bytes. */
function der(tag: number, ...parts: (Buffer | string)[]) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.of(tag, ...(content.length < 128 ? [] : [0x81]), content.length), content]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const objectId = (...bytes: number[]) => der(0x06, Buffer.of(...bytes));

/** A self-signed certificate for 127.0.0.1, as PEM. Node cannot issue one, and the suite may need nothing but Node. */
export function selfSignedCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const ed25519 = sequence(objectId(0x2b, 0x65, 0x70));
  const name = sequence(der(0x31, sequence(objectId(0x55, 4, 3), der(0x0c, "test"))));
  const alternativeName = sequence(objectId(0x55, 0x1d, 0x11), der(0x04, sequence(der(0x87, Buffer.of(127, 0, 0, 1)))));
  const body = sequence(
    der(0xa0, der(0x02, Buffer.of(2))),
    der(0x02, Buffer.of(1)),
    ed25519,
    name,
    sequence(der(0x17, "200101000000Z"), der(0x18, "99991231235959Z")),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(alternativeName)),
  );
  const signed = sequence(body, ed25519, der(0x03, Buffer.of(0), sign(null, body, privateKey)));
  return { cert: new X509Certificate(signed).toString(), key: privateKey.export({ type: "pkcs8", format: "pem" }) };
}
