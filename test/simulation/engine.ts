import { PGlite, parse, protocol, type QueryOptions, type Results } from "@electric-sql/pglite";

type Message = Parameters<typeof parse.parseResults>[0][number];

interface Statement {
  readonly name: string;
  readonly types: number[];
  readonly columns: Message[];
}

const { serialize } = protocol;

/** One Postgres, whose statements each run to their end within a call, at a time of the caller's choosing. */
export class Engine {
  private readonly parser = new protocol.Parser();
  private readonly prepared = new Map<string, Statement>();

  constructor(readonly pglite: PGlite) {}

  /** Postgres reads its clock from `Date.now`. */
  private exchange(time: number, ...requests: Uint8Array[]): Message[] {
    const messages: Message[] = [];
    const onRawData = (data: Uint8Array): void => this.parser.parse(data.slice(), (reply) => messages.push(reply));
    const realNow = Date.now;
    Date.now = () => time;
    void this.pglite.execProtocolRawStream(Buffer.concat([...requests, serialize.sync()]), {
      syncToFs: false,
      onRawData,
    });
    Date.now = realNow;
    const error = messages.find(({ name }) => name === "error");
    if (error) throw error;
    return messages;
  }

  /** PGlite's own `query` plans every statement anew, which would be most of a schedule's cost. */
  private prepare(time: number, text: string): Statement {
    const known = this.prepared.get(text);
    if (known) return known;
    const name = `s${this.prepared.size}`;
    const described = this.exchange(time, serialize.parse({ name, text }), serialize.describe({ type: "S", name }));
    const columns = described.filter((message) => message.name === "rowDescription");
    const statement = { name, types: parse.parseDescribeStatementResults(described), columns };
    this.prepared.set(text, statement);
    return statement;
  }

  query<Row>(time: number, text: string, parameters: readonly unknown[] = [], options?: QueryOptions): Results<Row> {
    const { name, types, columns } = this.prepare(time, text);
    const values = parameters.map((value, at) =>
      value === null || value === undefined ? null : (this.pglite.serializers[types[at] ?? 0] ?? String)(value),
    );
    const bind = serialize.bind({ statement: name, values });
    const messages = [...columns, ...this.exchange(time, bind, serialize.execute())];
    return parse.parseResults(messages, this.pglite.parsers, options)[0] as Results<Row>;
  }
}

export async function startEngine(image: Uint8Array<ArrayBuffer>): Promise<Engine> {
  return new Engine(await PGlite.create({ loadDataDir: new Blob([image], { type: "application/gzip" }) }));
}
