package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.LinkCard;

class LinkCardsTest {
    private static final String ADDRESS = "https://example.com/a";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "created_at,text,Link Title,url\nTIME,Look,Headline,URL\n",
                "{'created_at':'TIME','text':'Look','headline':'Headline','link':'URL'}",
                "{'did':'did:plc:a','time_us':1609761600000000,'kind':'commit','commit':{'rev':'3l3qo2vutsw2b','operation':'create',"
                        + "'collection':'app.bsky.feed.post','rkey':'a','record':{'createdAt':'TIME','text':'Look',"
                        + "'embed':{'media':{'external':{'uri':'URL','title':'Headline'}}}}}}",
                "{'uri':'https://example.org/1','account':{'url':'https://example.org/@a'},'content':'Look','visibility':'public',"
                        + "'created_at':'TIME','card':{'url':'URL','title':'Headline'}}",
                "{'data':{'id':'1','author_id':'2','created_at':'TIME','text':'Look','entities':{'urls':[{'expanded_url':'https://x.com/a'},"
                        + "{'expanded_url':'https://bit.ly/a','unwound_url':'URL','title':'Headline'}]}}}",
                "{'id_str':'1','created_at':'TIME','text':'Look','entities':{'urls':[{'unwound':{'url':'URL','title':'Headline'}}]}}"
            })
    void aHeadlineIsReadBesideTheText(String content) {
        Item.RawPost post = read(content);
        assertThat(post.card()).isEqualTo(new LinkCard(ADDRESS, "Headline"));
        assertThat(post.text()).isEqualTo("Look");
    }

    @Test
    void aPlainUrlIsALinkOnlyOnReddit() {
        assertThat(read("{'id':'a','subreddit':'news','created_utc':1609761600,'title':'Title','url':'URL'}")
                        .card())
                .isEqualTo(new LinkCard(ADDRESS, ""));
        assertThat(read("created_at,text,headline,url\nTIME,Look,NA,URL\n").card())
                .isEqualTo(LinkCard.NONE);
    }

    private static Item.RawPost read(String content) {
        Read read = Read.text(content.replace('\'', '"')
                .replace("TIME", "2021-01-04T12:00:00Z")
                .replace("URL", ADDRESS));
        assertThat(read.posts()).as(read.rejects().toString()).hasSize(1);
        return read.posts().get(0);
    }
}
