/**
 * A fixed number of short-lived things. Once it is full, no more begin.
 * @template {{age: number, life: number}} Item
 */
export class Pool {
    count = 0;
    #items;

    /** @param {number} capacity @param {() => Item} makeItem */
    constructor(capacity, makeItem) {
        this.#items = Array.from({ length: capacity }, makeItem);
    }

    /** One to fill in, or null. @param {number} life in seconds */
    take(life) {
        const item = this.#items[this.count];
        if (!item) {
            return null;
        }
        this.count++;
        item.age = 0;
        item.life = life;
        return item;
    }

    /** Ages them all, and visits those that live on with the share of their life that is left.
     * @param {number} seconds @param {(item: Item, left: number) => void} visit */
    advance(seconds, visit) {
        const items = this.#items;
        for (let at = this.count - 1; at >= 0; at--) {
            const item = items[at];
            if (item.age < item.life) {
                visit(item, 1 - item.age / item.life);
                item.age += seconds;
            } else {
                items[at] = items[--this.count];
                items[this.count] = item;
            }
        }
    }

    clear() {
        this.count = 0;
    }
}
