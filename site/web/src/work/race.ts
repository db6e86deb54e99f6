import { thisPage } from "./catalog";
import type { CellRecord } from "./records";
import { cellStore } from "./store";

/** The input of a race, which is kept with the first of its two cells. */
export class SavedRace {
  private readonly place: string[];
  private readonly against: string;

  constructor(
    cells: string,
    readonly original: string,
  ) {
    const [first = "", second = ""] = cells.split(" ");
    this.place = [thisPage, first];
    this.against = second;
  }

  get stdin(): string {
    return cellStore.get(this.place).races?.find((race) => this.is(race))?.stdin ?? this.original;
  }

  set stdin(stdin: string) {
    const { against, original: over } = this;
    cellStore.update(this.place, (record) => {
      const races = record.races?.filter((race) => !this.is(race)) ?? [];
      if (stdin !== over) races.push({ against, over, stdin });
      return { ...record, races: races.length > 0 ? races : undefined };
    });
  }

  private is({ against, over }: NonNullable<CellRecord["races"]>[number]): boolean {
    return against === this.against && over === this.original;
  }
}
