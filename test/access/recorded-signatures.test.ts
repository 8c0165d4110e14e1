import { expect, test } from "vitest";
import { readDlfSignature } from "../../src/access/signatures/dlf.ts";

// Requests as each release sent them, with the secret "secret".
const RECORDED = [
  {
    client: "pypaimon 1.3.2, default",
    target: "/v1/config?warehouse=a%2520b%252A~%252B%25C3%25A9",
    headers: {
      host: "127.0.0.1:39955",
      accept: "application/json",
      "x-dlf-date": "20261225T103404Z",
      "x-dlf-content-sha256": "UNSIGNED-PAYLOAD",
      "x-dlf-version": "v1",
      authorization:
        "DLF4-HMAC-SHA256 Credential=id/20261225/local/DlfNext/aliyun_v4_request,Signature=0d298ba9802707ec9664b9d86cb5b3ab30c3997bf8a3b49c2be4e1dbbe3c95f4",
    },
  },
  {
    client: "pypaimon 1.4.2, default",
    target: "/v1/p/databases/d%20~%C3%A9/tables?maxResults=5&pageToken=a+b%2A~%2B%C3%A9",
    headers: {
      host: "127.0.0.1:44733",
      accept: "application/json",
      "x-dlf-date": "20261225T103208Z",
      "x-dlf-content-sha256": "UNSIGNED-PAYLOAD",
      "x-dlf-version": "v1",
      authorization:
        "DLF4-HMAC-SHA256 Credential=id/20261225/local/DlfNext/aliyun_v4_request,Signature=53d7f3384124b91b3beef1f8683fb3faf141a84a162913cfecbe83df26c86643",
    },
  },
  {
    client: "pypaimon 1.4.2, openapi",
    target: "/v1/p/databases/d%20~%C3%A9/tables?maxResults=5&pageToken=a+b%2A~%2B%C3%A9",
    headers: {
      accept: "application/json",
      date: "Fri, 25 Dec 2026 10:32:08 GMT",
      host: "127.0.0.1:44733",
      "x-acs-signature-method": "HMAC-SHA1",
      "x-acs-signature-nonce": "9747d7a2-f588-4b6c-9cd1-8a23616db8d5",
      "x-acs-signature-version": "1.0",
      "x-acs-version": "2026-01-18",
      authorization: "acs id:LEksaLtYlnzryc80v5m7IP3JJ1k=",
    },
  },
  {
    client: "pypaimon 2.1.0, default",
    target: "/v1/p/databases/d+~%C3%A9/tables?maxResults=5&pageToken=a+b%2A~%2B%C3%A9",
    headers: {
      host: "127.0.0.1:32911",
      accept: "application/json",
      "x-dlf-date": "20261225T103211Z",
      "x-dlf-content-sha256": "UNSIGNED-PAYLOAD",
      "x-dlf-version": "v1",
      authorization:
        "DLF4-HMAC-SHA256 Credential=id/20261225/local/DlfNext/aliyun_v4_request,Signature=a7b2c235590fb946d244731e29cf4a952190d5c186744871f9ad182e3c35b04e",
    },
  },
  {
    client: "pypaimon 2.1.0, openapi",
    target: "/v1/p/databases/d+~%C3%A9/tables?maxResults=5&pageToken=a+b%2A~%2B%C3%A9",
    headers: {
      accept: "application/json",
      date: "Fri, 25 Dec 2026 10:32:11 GMT",
      host: "127.0.0.1:32911",
      "x-acs-signature-method": "HMAC-SHA1",
      "x-acs-signature-nonce": "a58716e4-91de-49b4-bdb9-19473ab249bb1798194731496140008228887424",
      "x-acs-signature-version": "1.0",
      "x-acs-version": "2026-01-18",
      authorization: "acs id:jhTFPseiwqrmSwYCm6ZwiRIZfvk=",
    },
  },
  {
    client: "pypaimon 2.1.0, openapi-v4",
    target: "/v1/p/databases/d+~%C3%A9/tables?maxResults=5&pageToken=a+b%2A~%2B%C3%A9",
    headers: {
      accept: "application/json",
      "x-acs-date": "2026-12-25T10:32:11Z",
      host: "127.0.0.1:32911",
      "x-acs-content-sha256": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
      "x-acs-signature-nonce": "fcb88fe6-ce7c-4948-9392-1bcf670c77e51798194731517140008228887424",
      "x-acs-version": "2026-01-18",
      "x-acs-action": "ListTables",
      authorization:
        "ACS4-HMAC-SHA256 Credential=id/20261225/local/DlfNext/aliyun_v4_request,SignedHeaders=host;x-acs-action;x-acs-content-sha256;x-acs-date;x-acs-signature-nonce;x-acs-version,Signature=f76e6f576c0a7009ef58a9273ce9f563b3f5ccbe0e8ece7bf8e4d3f6cc961333",
    },
  },
];

test.for(RECORDED)("a request from $client verifies", async ({ target, headers }) => {
  const [rawPath, rawQuery] = target.split("?");
  const request = { method: "GET", rawPath, rawQuery, header: (name) => headers[name], headers: () => headers };
  const signed = readDlfSignature(request);
  expect(signed).toMatchObject({ accessKeyId: "id", signedAt: expect.toSatisfy(Number.isFinite) });
  expect([...(await signed.expected("secret"))]).toContain(signed.signature);
  expect([...(await signed.expected("other"))]).not.toContain(signed.signature);
  expect(signed.matchesBody(new Uint8Array())).toBe(true);
});
