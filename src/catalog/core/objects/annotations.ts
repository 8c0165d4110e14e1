import type { OptionsInput, ViewChange } from "../../../generated/types.ts";
import { alreadyExists, notFound } from "../../../paimon/errors.ts";
import { setMember } from "../../../paimon/json-object.ts";
import { normalizeOptions } from "../../../paimon/schema/options.ts";

/** What views and functions both carry beside their definitions. */
export interface Annotations {
  readonly options: Record<string, string>;
  readonly comment: string | null;
}

type AnnotationChange = Extract<ViewChange, { action: "setOption" | "removeOption" | "updateComment" }>;

export function annotationsOf(input: { options?: OptionsInput; comment?: string | null }): Annotations {
  return { options: normalizeOptions(input.options), comment: input.comment ?? null };
}

/**
 * A view or a function while a list of changes is applied to it, which edits the given options.
 * Its variants are its spellings for each engine: a view's dialects, a function's definitions.
 */
export class Draft<Variant> {
  private readonly options: Record<string, string>;
  private readonly variants: Map<string, Variant>;
  private comment: string | null;

  constructor(
    annotations: Annotations,
    private readonly variantType: "DIALECT" | "DEFINITION",
    variants: Record<string, Variant>,
  ) {
    this.options = annotations.options;
    this.variants = new Map(Object.entries(variants));
    this.comment = annotations.comment;
  }

  annotate(change: AnnotationChange): void {
    if (change.action === "updateComment") this.comment = change.comment ?? null;
    else if (change.action === "removeOption" || change.value === null) delete this.options[change.key];
    else setMember(this.options, change.key, String(change.value));
  }

  add(name: string, variant: Variant): void {
    if (this.variants.has(name)) throw alreadyExists(this.variantType, name);
    this.variants.set(name, variant);
  }

  update(name: string, variant: Variant): void {
    if (!this.variants.has(name)) throw notFound(this.variantType, name);
    this.variants.set(name, variant);
  }

  drop(name: string): void {
    if (!this.variants.delete(name)) throw notFound(this.variantType, name);
  }

  finish(): Annotations & { variants: Record<string, Variant> } {
    const { options, comment, variants } = this;
    return { options, comment, variants: Object.fromEntries(variants) };
  }
}
