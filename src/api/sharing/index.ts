export { type AuditEntry, auditTrail as audit, type Revealed } from "./audit.ts";
export { type Adopted, adopt, type Enrolled, enrollKey, type Verified, verify } from "./keys.ts";
export type { PreviewedFile, PreviewedNote, PreviewedTask, PublishPreview } from "./preview.ts";
export { type Published, type PublishNotesOptions, type PublishOptions, publishNotes as publish } from "./publish.ts";
export { type PublishedTasks, publishTasks } from "./publish-tasks.ts";
export { type Compacted, compact, type Purged, purge } from "./purge.ts";
export {
  type KeptPrivate,
  keepPrivate,
  planReview,
  type ReviewChoices,
  type Reviewed,
  type ReviewPreview,
} from "./review.ts";
export {
  type ReviewCard,
  type ReviewChoice,
  type ReviewItem,
  type ReviewQueue,
  reviewCard,
  reviewQueue,
} from "./review-queue.ts";
export { type Synced, type SyncOptions, syncClone as sync, type TaskArrivals } from "./sync.ts";
export { type Trusted, type TrustOptions, trust, type WriterView, writers } from "./trust.ts";
export { unpublishedNotes, unpublishedTasks } from "./unpublished.ts";
export { type Vouched, vouch } from "./vouch.ts";
