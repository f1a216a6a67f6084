/** Races on the inbox, closing and cancelling. Run them with {@code mvn -pl et-core -Pstress test}. */
package et.stress;
