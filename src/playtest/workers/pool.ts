import { EMPTY_LAYOUT } from '../../layout/create.ts';
import type { Triangles } from '../../layout/key-kinds.ts';
import type { Layout } from '../../layout/layout.ts';
import type { Job, JobResult, Request } from './jobs.ts';
import { patchesBetween } from './patch.ts';

/** A thread that answers each request with `answerer()`'s reply. */
export interface Port {
  send(request: Request): void;
  terminate(): void;
}

/** What a front end knows about threads. */
export interface Threads {
  readonly count: number;
  start(onReply: (reply: unknown) => void, onCrash: (error: Error) => void): Port;
  /** Calls back when a cancelled job has had long enough to end by itself, which spares a warm thread. */
  afterGrace(callback: () => void): void;
}

export interface RunOptions {
  /** Cancels the job: its promise is rejected at once, with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Goes before all jobs that are not, as the live playtest does during a sweep. */
  readonly urgent?: boolean;
}

interface Task extends RunOptions {
  readonly layout: Layout;
  readonly job: Job;
  crashes: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** A job that kills this many workers is at fault itself. */
const MOST_CRASHES = 2;

class Worker {
  /** What its copy holds. */
  layout = EMPTY_LAYOUT;
  mesh?: Triangles;
  task: Task | null = null;
  /** Whether the task's job has been sent, and not only patches. */
  running = false;
  death: Error | null = null;
  private readonly port: Port;
  private waiting: Pick<Task, 'resolve' | 'reject'> | null = null;

  constructor(threads: Threads) {
    this.port = threads.start(
      (reply) => this.waiting?.resolve(reply),
      (error) => this.end(error),
    );
  }

  ask(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      if (this.death) reject(this.death);
      else this.port.send(request);
    });
  }

  end(cause = new Error('The worker was stopped')): void {
    this.death = cause;
    this.port.terminate();
    this.waiting?.reject(cause);
  }
}

/** Runs jobs on threads, which start when they are first needed and are replaced if they crash. */
export class Pool {
  private readonly workers = new Set<Worker>();
  private readonly urgent = new Set<Task>();
  private readonly others = new Set<Task>();

  constructor(private readonly threads: Threads) {}

  run<Wanted extends Job>(layout: Layout, job: Wanted, options: RunOptions = {}): Promise<JobResult<Wanted>> {
    return new Promise((resolve, reject) => {
      const { signal } = options;
      signal?.throwIfAborted();
      const task: Task = { ...options, layout, job, crashes: 0, resolve, reject };
      if (signal) this.watch(signal);
      this.queueOf(task).add(task);
      this.dispatch();
    });
  }

  /** Stops every thread. Jobs that are left never finish. */
  close(): void {
    const workers = [...this.workers];
    for (const held of [this.urgent, this.others, this.workers]) held.clear();
    for (const worker of workers) worker.end();
  }

  private queueOf(task: Task): Set<Task> {
    return task.urgent ? this.urgent : this.others;
  }

  /** One listener serves all of a signal's jobs, since a listener is added only once. */
  private watch(signal: AbortSignal): void {
    signal.addEventListener('abort', this.dropCancelled, { once: true });
  }

  private readonly dropCancelled = (): void => {
    for (const task of [...this.urgent, ...this.others]) {
      if (task.signal?.aborted && this.queueOf(task).delete(task)) task.reject(task.signal.reason);
    }
    for (const worker of this.workers) {
      const { task } = worker;
      if (!task?.signal?.aborted) continue;
      task.reject(task.signal.reason);
      if (worker.running) this.threads.afterGrace(() => worker.task === task && worker.end());
    }
  };

  private dispatch(): void {
    for (const queue of [this.urgent, this.others]) {
      for (const task of queue) {
        const worker = this.freeWorker();
        if (!worker) return;
        queue.delete(task);
        void this.serve(worker, task);
      }
    }
  }

  private freeWorker(): Worker | undefined {
    for (const worker of this.workers) {
      if (worker.task) continue;
      if (!worker.death) return worker;
      this.workers.delete(worker);
    }
    if (this.workers.size >= this.threads.count) return undefined;
    const worker = new Worker(this.threads);
    this.workers.add(worker);
    return worker;
  }

  private async serve(worker: Worker, task: Task): Promise<void> {
    worker.task = task;
    try {
      // Waiting for each reply puts the next patch in a task of its own.
      for (const patch of patchesBetween(worker.layout, task.layout, worker.mesh))
        await worker.ask({ patch });
      worker.layout = task.layout;
      worker.mesh = task.layout.blockout?.mesh ?? worker.mesh;
      worker.running = !task.signal?.aborted;
      if (worker.running) task.resolve(await worker.ask({ job: task.job }));
    } catch (error) {
      const closed = !this.workers.delete(worker);
      if (closed) return;
      if (++task.crashes >= MOST_CRASHES || task.signal?.aborted) task.reject(error);
      else this.queueOf(task).add(task);
    }
    worker.task = null;
    worker.running = false;
    this.dispatch();
  }
}

/** Lends `work` a pool, and stops its threads afterwards. */
export async function withPool<Result>(
  threads: Threads,
  work: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  const pool = new Pool(threads);
  try {
    return await work(pool);
  } finally {
    pool.close();
  }
}
