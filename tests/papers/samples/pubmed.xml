<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
  <Journal><JournalIssue><PubDate><MedlineDate>2021 Mar-Apr</MedlineDate></PubDate></JournalIssue></Journal>
  <ArticleTitle>Café graphs for <i>linked</i> data</ArticleTitle>
  <Abstract><AbstractText>We rank 50% of R&amp;D graphs.</AbstractText><AbstractText>It works.</AbstractText></Abstract>
  <AuthorList><Author><LastName>van der Berg</LastName><ForeName>Wil</ForeName></Author>
  <Author><LastName>Müller</LastName><ForeName>Zoë</ForeName><Identifier Source="ORCID">0000000218250097</Identifier></Author></AuthorList></Article>
  <MeshHeadingList><MeshHeading><DescriptorName>Graph theory</DescriptorName></MeshHeading></MeshHeadingList>
  <KeywordList><Keyword>linked data</Keyword><Keyword>ranking</Keyword></KeywordList></MedlineCitation>
  <PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/one</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>2</PMID><Article>
  <Journal><JournalIssue><PubDate><Year>2022</Year></PubDate></JournalIssue></Journal><ArticleTitle>Second paper</ArticleTitle>
  <AuthorList><Author><LastName>Liu</LastName><Initials>F</Initials></Author></AuthorList></Article></MedlineCitation>
  <PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>
</PubmedArticleSet>
