import { type ReferenceRun, runReferenceHere } from '../../../analysis/comparison/reference.ts';
import type { Bitmap } from '../../../core/bitmap.ts';
import type { Rule } from '../../../core/rule.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { answerCalls } from '../../../engines/remote/connection.ts';
import { threadPort } from '../../../engines/remote/port.ts';

const service = {
  runReference: (task: TaskOptions, cells: Bitmap, rule: Rule, generations: number): Promise<ReferenceRun> =>
    runReferenceHere(cells, rule, generations, task),
};

export type ReferenceService = typeof service;

answerCalls(threadPort(self), service);
