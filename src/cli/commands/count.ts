import { CountGame } from "../../index.js";
import type { CountCommand } from "../arguments.js";
import type { NumberColumn } from "../queries/batch.js";
import { COUNT_FIELDS } from "../queries/fields.js";
import { answerArguments, answerFile, type Game } from "./answer.js";

export function runCount({ source, format, show, misere }: CountCommand): Promise<void> {
  const library = new CountGame({ misere });
  const game: Game = {
    queryFields: COUNT_FIELDS,
    answerNames: show,
    answer(queries, out) {
      const [maxAdd, goal, next] = queries as [NumberColumn, NumberColumn, NumberColumn];
      return show.map((name) =>
        name === "howMany"
          ? library.howManyBatch(maxAdd, goal, next, out)
          : library[`${name}Batch`](maxAdd, goal, next),
      );
    },
  };
  return source.kind === "file" ? answerFile(game, source, format) : answerArguments(game, source.numbers, format);
}
