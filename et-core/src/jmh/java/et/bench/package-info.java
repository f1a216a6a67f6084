/**
 * Benchmarks of ET beside its peers and hand-written floors; {@link et.bench.Benchmarks} runs them.
 *
 * <p>Each kind of work is a small interface with one implementation per library. A fork loads only one of them, so
 * the interface costs nothing once compiled. What is public here is so for JMH or for the generated classes.
 */
package et.bench;
