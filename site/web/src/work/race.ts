import { type CellRecord, setAside } from "../model/records";
import { thisPage } from "./catalog";
import { cellStore } from "./store";

/** The input of a race, which is kept with the first of its two cells. */
export class SavedRace {
  private readonly place: string[];
  private readonly against: string;
  private made: string | undefined;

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

  /** A painting that gives way to a `whole` new input is set aside, as a cell's would be. */
  save(stdin: string, whole: boolean): void {
    const { against, original: over, stdin: old } = this;
    const aside = whole && ![over, stdin, this.made].includes(old) ? { stdin: old } : {};
    if (whole) this.made = stdin;
    cellStore.update(this.place, (record) => {
      const races = record.races?.filter((race) => !this.is(race)) ?? [];
      if (stdin !== over) races.push({ against, over, stdin });
      return { ...setAside(record, aside, "input"), races: races.length > 0 ? races : undefined };
    });
  }

  private is({ against, over }: NonNullable<CellRecord["races"]>[number]): boolean {
    return against === this.against && over === this.original;
  }
}
